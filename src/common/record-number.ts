// A decision record's number, as it is shown and as people type it.

export function numberLabel(number: number): string {
  return `ADR ${number}`;
}

/** With its number, if it has one. */
export function titleOf({ number, headline }: { number?: number | null; headline: string }): string {
  return typeof number === 'number' ? `${numberLabel(number)}: ${headline}` : headline;
}

/** From "ADR 25", "adr-0025" or "0025". A bare "25" counts only where it cannot be meant as a word. */
export function typedNumber(text: string, mayBeBare = false): number | undefined {
  const [, prefix, digits] = /^(adr[-\s#_]*|0(?=\d))?(\d{1,5})$/i.exec(text.trim()) ?? [];
  return digits && (prefix || mayBeBare) ? Number(digits) : undefined;
}
