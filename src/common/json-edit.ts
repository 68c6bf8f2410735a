import jsonc from 'jsonc-parser';

/** Sets one value in a JSON text, or removes it when it is undefined. The rest keeps its layout and comments. */
export function setInJson(text: string, path: (string | number)[], value: unknown): string {
  const json = text.trim() === '' ? '{}\n' : text;
  const indent = /^[ \t]+(?=")/m.exec(json)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  return jsonc.applyEdits(json, jsonc.modify(json, path, value, { formattingOptions }));
}
