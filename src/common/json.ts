// No vendor promises the shape of its logs, so every value is looked at before it is used.

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A string that is not empty, or a number that stands for one. */
export function stringOf(value: unknown): string | null {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value !== '' ? value : null;
}

/** NaN for anything that is not a number. */
export function numberOf(value: unknown): number {
  return typeof value === 'number' ? value : Number.NaN;
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The object that a string holds as JSON, or an empty one. */
export function jsonIn(value: unknown): Fields {
  return fieldsOf(parseJson(stringOf(value) ?? ''));
}

/** Undoes the escapes of JSON strings in text that cannot be parsed, such as a part of a file. */
export function unescapeJson(text: string): string {
  return text.replace(/\\(?:u[\da-fA-F]{4}|["\\/nrt])/g, (found) => JSON.parse(`"${found}"`));
}
