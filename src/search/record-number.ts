// A record's number is indexed as a phrase that no citation of it has, so the record itself can be put first.
import { numberLabel } from '../common/record-number.js';
import type { Passage } from './types.js';

const LABEL = 'the number';

export function numberPassage(number: number): Passage {
  return { label: LABEL, text: `${numberLabel(number)}, ADR-${String(number).padStart(4, '0')}` };
}

/** Such as "ADR 25". */
export function numberAmong(passages: Passage[]): string | undefined {
  return passages.find(({ label }) => label === LABEL)?.text.split(',')[0];
}
