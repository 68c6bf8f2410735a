// Where the grammar now reads a tag better than the first release did, the id may differ, and the old one must go on
// working. It is found by hiding from the grammar what that release did not know, and reading the text again.
import { overlapsAny, type Span } from '../../../plugins/remark-savepoint/syntax.js';
import { readTags, type Tag } from '../../tags/read-tags.js';
import { savepointId, tagId } from '../ids.js';

/** One character of each construct that the second release took for plain text. */
export const NEW_SINCE_SECOND = /p(?=rivate\b)(?<=(?:<|&lt;|&#\w+;)\/? ?p)/gi;
/** The same for the first release. */
export const NEW_SINCE_FIRST = new RegExp(
  [
    NEW_SINCE_SECOND.source,
    // Comments other than HTML's
    String.raw`%(?=%)|(?<=\{)[%>]|(?<=#)\+|@(?=@comment)|(?<=\]):`,
    // Entities beyond the commonest
    '&(?!(?:lt|gt|amp|quot|apos|nbsp|hellip|[lr][sd]quo|[nm]dash);)(?=[a-z][a-z\\d]{1,31};)',
    // Further fields on the line that opens a body
    String.raw`:(?= )(?<=(?:>|&gt;) *\w+: .{1,300} \w+:)`,
  ].join('|'),
  'gi',
);
/** ASCII is moved to here, in the area for private use, and back. */
const STAND_IN = 0xf700;
const STAND_INS = /[\uf720-\uf77e]/g;

/** The id that each tag had in a release that did not know some constructs. */
export function idsWithout(
  unknown: RegExp,
  text: string,
  path: string,
  tags: Tag[],
  comments: Span[],
  project: string | null,
): Map<Tag, string> {
  const affected = tags.filter(
    (tag) => overlapsAny(comments, tag) || text.slice(tag.start, tag.end).search(unknown) !== -1,
  );
  if (affected.length === 0) return new Map();

  const hidden = text.replace(unknown, (mark) => String.fromCharCode(STAND_IN + mark.charCodeAt(0)));
  const reread = new Map(readTags(hidden, path).tags.map((tag) => [tag.start, tag]));
  return new Map(
    affected.flatMap((tag) => {
      const former = reread.get(tag.start);
      if (!former) return [];
      const record = JSON.stringify({ ...former.record, headline: former.writtenHeadline });
      const restored = record.replace(STAND_INS, (mark) => String.fromCharCode(mark.charCodeAt(0) - STAND_IN));
      return [[tag, savepointId(JSON.parse(restored), project)]];
    }),
  );
}

/** The same, for a message that the first release itself read as other words. */
export function idsInFormerText(formerText: string, tags: Tag[], project: string | null): Map<Tag, string> {
  const ids = readTags(formerText).tags.map((tag) => tagId(tag, project));
  return new Map(ids.length === tags.length ? tags.map((tag, index) => [tag, ids[index] as string]) : []);
}
