const MAX_TAG_BYTES = 64 * 1024;
const MAX_BYTES_PER_UNIT = 3;

export const MAX_NESTING = 256;

export function isTooLarge(text: string): boolean {
  if (text.length * MAX_BYTES_PER_UNIT <= MAX_TAG_BYTES) return false;
  return text.length > MAX_TAG_BYTES || new TextEncoder().encode(text).length > MAX_TAG_BYTES;
}
