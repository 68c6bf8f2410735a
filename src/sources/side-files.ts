import { readFileSync, statSync } from 'node:fs';

/** Reads a small file that a tool keeps beside its logs. It is optional, so one that cannot be read is empty. */
export function readSideFile(path: string): string {
  try {
    return statSync(path).isFile() ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}

/** Reads each side file once, and leaves its text in `texts`. */
export function sideFileReader(texts: Map<string, string>): (path: string) => string {
  return (path) => {
    const text = texts.get(path) ?? readSideFile(path);
    texts.set(path, text);
    return text;
  };
}
