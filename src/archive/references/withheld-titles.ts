// A decision record names the one that it replaces in its own text, by title and by file name.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { decoded } from '../../common/address.js';
import { looseName } from '../../common/nearest.js';
import { anyOf, phrasePattern } from '../../common/patterns.js';
import { recordNameOf } from '../../files/record-names.js';
import { meaningOf } from '../../formats/decision-record/status.js';
import { fileKey } from '../extract/paths.js';
import type { MergedSavepoint } from '../internal-types.js';
import { sourcePathOf } from '../projects.js';

const UNPUBLISHED = 'an unpublished record';
const LINK =
  /\[\[[^\]\n]+\]\]|\[(?:[^[\]\n]|\n(?![ \t>]*\n)|\[[^\]\n]*\])*\]\([^)\n]*\)|^\[[^\]\n]+\]: *\S+.*|\S+\.(?:mdx?|adoc|asciidoc|rst)\b/gm;
const INLINE_LINK = /\[([^[\]]{0,500})\]\(([^\s)#]+)/g;
/** A shorter title is taken out only of links, since it may be anyone's words. */
const DISTINCT_WORDS = 2;
/** One of up to this many words, such as "Water pump", is also a phrase that another record may just happen to use. */
const COMMON_WORDS = 3;
const NEAR = 120;
const UNSPACED_WORDS = /(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}].*){3}/u;
const CITING = /\b(?:adrs?|records?|decisions?|see|related|super[sc]ee?d\w*|replac\w*|amend\w*|extends)\b/i;

/**
 * Gives a function that takes the withheld records' titles and file names out of another record, whose path it is given.
 * @param hiddenKeys Those of the hidden records' files, by which a link to one is known once it has been deleted.
 */
export function withheldTitleRemover(withheld: MergedSavepoint[], hiddenKeys: Set<string>) {
  const records = withheld.flatMap(({ occurrences }) => occurrences.filter(({ format }) => format === 'adr'));
  const titles = records.map(({ record, unedited = record }) => unedited.headline);
  const files = records.map((one) => recordNameOf(sourcePathOf(one) ?? ''));
  const remove = removerOf(titles, files);
  return (record: SavepointRecord, path: string): SavepointRecord => {
    const deleted = hiddenKeys.size > 0 ? linksToDeleted(record.body ?? '', path, hiddenKeys) : [];
    const rest = records.length > 0 ? remove(record) : record;
    return deleted.reduce(
      (left, { label, file }) => removerOf(label.includes(' ') ? [label.replace(/\s+/g, ' ')] : [], [file])(left),
      rest,
    );
  };
}

function linksToDeleted(body: string, path: string, keys: Set<string>): { label: string; file: string }[] {
  return [...body.matchAll(INLINE_LINK)].flatMap(([, label = '', address = '']) => {
    const target = resolve(dirname(path), decoded(address));
    return keys.has(fileKey(target)) && !existsSync(target) ? { label, file: recordNameOf(target) } : [];
  });
}

function removerOf(titles: string[], files: string[]): (record: SavepointRecord) => SavepointRecord {
  const names = [...titles, ...files].map(looseName).filter(Boolean);
  const inProse = anyOf(
    titles.flatMap((title) => {
      if (UNSPACED_WORDS.test(title)) return phrasePattern(title);
      return title.split(' ').length >= DISTINCT_WORDS ? `(?<!\\w)${phrasePattern(title)}(?!\\w)` : [];
    }),
    'giu',
  );
  const remove = (text: string | null) =>
    text
      ?.replace(LINK, (link) => (names.some((name) => holds(looseName(link), name)) ? UNPUBLISHED : link))
      .replace(inProse, (words, at, whole) => (isOrdinaryPhrase(words, at, whole) ? words : UNPUBLISHED)) ?? null;
  return ({ extra, ...record }) => ({
    ...record,
    body: remove(record.body),
    context: remove(record.context),
    // A status that is not understood is the opening of some sentence, which may end inside a title.
    extra: extra.status && !meaningOf(extra.status) ? { ...extra, status: 'unknown' } : extra,
  });
}

/** A short title in lower case, which stands inside a sentence, outside quotes, and near no word that cites. */
function isOrdinaryPhrase(words: string, at: number, text: string): boolean {
  if (words !== words.toLowerCase() || UNSPACED_WORDS.test(words) || words.split(/\s+/).length > COMMON_WORDS)
    return false;
  const end = at + words.length;
  const before =
    text
      .slice(Math.max(0, at - NEAR), at)
      .split('\n\n')
      .at(-1) ?? '';
  const after = text.slice(end, end + NEAR).split('\n\n')[0] ?? '';
  const isAlone = /(?:^|\n)[^\p{L}\n]*$/u.test(before) && /^[^\p{L}\n]*(?:\n|$)/u.test(after);
  return !isAlone && !/["“‘*_]$/.test(before) && !CITING.test(`${before} ${after}`);
}

/** A link to `ADR-10` does not name `ADR-1`. */
function holds(link: string, name: string): boolean {
  return /^\D+\d+$/.test(name)
    ? link
        .split(name)
        .slice(1)
        .some((rest) => !/^\d/.test(rest))
    : link.includes(name);
}
