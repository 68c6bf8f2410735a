/** The markup of a text. A `message` is Markdown from a chat log, in which a note app's marks are far less likely. */
export type Dialect = 'markdown' | 'org' | 'asciidoc' | 'rst' | 'message';

const ENDINGS: [RegExp, Dialect][] = [
  [/\.org$/i, 'org'],
  [/\.(?:adoc|asciidoc)$/i, 'asciidoc'],
  [/\.rst$/i, 'rst'],
  [/\.(?:(?:nd)?jsonl?|html?|vscdb|db|sqlite3?)$/i, 'message'],
];

export function dialectOf(path: string): Dialect {
  const name = path.replace(/\.(?:gz|zst)$/i, '');
  return ENDINGS.find(([ending]) => ending.test(name))?.[1] ?? 'markdown';
}
