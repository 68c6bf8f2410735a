// A decision record names the one that it replaces in its own text, by title and by file name.
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { looseName } from '../../common/nearest.js';
import { anyOf, phrasePattern } from '../../common/patterns.js';
import type { MergedSavepoint } from '../internal-types.js';
import { sourcePathOf } from '../projects.js';

const UNPUBLISHED = 'an unpublished record';
const LINK =
  /\[\[[^\]\n]+\]\]|\[(?:[^[\]\n]|\[[^\]\n]*\])*\]\([^)\n]*\)|^\[[^\]\n]+\]: *\S+.*|\S+\.(?:md|adoc|rst)\b/gm;
/** A shorter title is taken out only of links, since it may be anyone's words. */
const DISTINCT_WORDS = 2;

/** Gives a function that takes the withheld records' titles and file names out of another record's text. */
export function withheldTitleRemover(withheld: MergedSavepoint[]): (record: SavepointRecord) => SavepointRecord {
  const records = withheld.flatMap(({ occurrences }) => occurrences.filter(({ format }) => format === 'adr'));
  if (records.length === 0) return (record) => record;
  const titles = records.map(({ record, unedited = record }) => unedited.headline);
  const files = records.flatMap((one) => /[^\\/]+(?=\.\w+$)/.exec(sourcePathOf(one) ?? '') ?? []);
  const names = [...titles, ...files].map(looseName).filter(Boolean);
  const inProse = anyOf(
    titles
      .filter((title) => title.split(' ').length >= DISTINCT_WORDS)
      .map((title) => `\\b${phrasePattern(title)}(?!\\w)`),
    'giu',
  );
  const remove = (text: string | null) =>
    text
      ?.replace(LINK, (link) => (names.some((name) => looseName(link).includes(name)) ? UNPUBLISHED : link))
      .replace(inProse, UNPUBLISHED) ?? null;
  return (record) => ({ ...record, body: remove(record.body), context: remove(record.context) });
}
