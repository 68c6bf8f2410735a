/** Text as it is hashed into an id. Ids are permanent, so this can never change. */
export function normalizeForId(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[‘’‚‛]/g, "'")
    .replace(/[“”„‟]/g, '"')
    .replace(/\s+/g, ' ')
    .trim();
}
