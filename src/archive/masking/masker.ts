import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import type { Place } from '../../common/finding.js';
import { anyOf, escapeRegExp, phrasePattern } from '../../common/patterns.js';
import type { MaskedValue, MaskList } from '../types.js';
import { findAssignedSecrets } from './assignments.js';
import { findCredentials } from './credentials.js';
import { findAll } from './matches.js';
import { findEmailAddresses, findHomeFolders } from './personal.js';
import { findKnownSecrets } from './secretlint.js';

export const MASK = '[masked]';
export const HOME = '~';

interface Match extends Span {
  kind: MaskedValue['kind'];
}

/** Masks text, and keeps a note of what it masked and where. Masking twice changes nothing more. */
export class Masker {
  readonly masked: MaskedValue[] = [];
  readonly #listed: RegExp;
  readonly #secrets: RegExp;

  /**
   * @param texts All that it will be asked to mask. A credential that is recognised in one is masked in all.
   * @param lists The phrases of each configuration, the trail's own first.
   */
  static async for(texts: string[], lists: MaskList[]): Promise<Masker> {
    return new Masker(
      await findKnownSecrets(texts),
      lists.flatMap(({ mask }) => mask),
    );
  }

  private constructor(secrets: string[], list: string[]) {
    this.#secrets = anyOf(secrets.map(escapeRegExp), 'g');
    this.#listed = anyOf(list.map(phrasePattern), 'giu');
  }

  mask(text: string, place: Place): string {
    let result = '';
    let cursor = 0;
    for (const { start, end, kind } of merge(this.#find(text))) {
      if (isInsideMask(text, start, end)) continue;
      result += text.slice(cursor, start) + (kind === 'home folder' ? HOME : MASK);
      cursor = end;
      this.masked.push({ kind, ...place });
    }
    return result + text.slice(cursor);
  }

  #find(text: string): Match[] {
    const as = (kind: Match['kind'], spans: Span[]) => spans.map((span) => ({ ...span, kind }));
    return [
      ...as('credential', [...findAll(text, this.#secrets), ...findAssignedSecrets(text), ...findCredentials(text)]),
      ...as('e-mail address', findEmailAddresses(text)),
      ...as('home folder', findHomeFolders(text)),
      ...as('listed text', findAll(text, this.#listed)),
    ];
  }
}

function merge(matches: Match[]): Match[] {
  const merged: Match[] = [];
  for (const match of matches.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || match.start >= last.end) merged.push(match);
    else if (match.end > last.end) Object.assign(last, { end: match.end, kind: match.kind });
  }
  return merged;
}

function isInsideMask(text: string, start: number, end: number): boolean {
  return end - start <= MASK.length && text.slice(Math.max(0, end - MASK.length), start + MASK.length).includes(MASK);
}
