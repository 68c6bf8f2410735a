// Where the grammar now reads a text better than a release did, an id may differ, and the old one must go on working.
// The old reading is found by hiding from the grammar what that release did not know, and parsing the text again.
import { overlapsAny } from '../../plugins/remark-savepoint/syntax.js';
import { type ParsedText, parseText } from '../tags/parse-text.js';
import type { Tag } from '../tags/read-tags.js';
import type { ReleasedMessage, ReleasedRecord } from './types.js';

/** One character of each construct that a release took for plain text. */
const UNKNOWN_TO_SECOND = /p(?=rivate\b)(?<=(?:<|&lt;|&#\w+;)\/? ?p)/gi;
const UNKNOWN_TO_FIRST = new RegExp(
  [
    UNKNOWN_TO_SECOND.source,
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

/** For each of a message's tags, how the releases read it, where that may have been otherwise. */
export function formerTags({ formerText }: ReleasedMessage, parsed: ParsedText, path: string): Tag[][] {
  const { tags } = parsed;
  const inFormerText = formerText ? parseText(hidden(formerText, UNKNOWN_TO_SECOND)).tags.map(restored) : undefined;
  // The first release read every text as Markdown.
  const first = inFormerText ?? reread(parsed, UNKNOWN_TO_FIRST, '');
  const second = reread(parsed, UNKNOWN_TO_SECOND, path);
  return tags.map((_, at) => [first.length === tags.length && first[at], second[at]].flatMap((tag) => tag || []));
}

/** Decision records were first read by the second release. */
export function formerRecord(
  parsed: ParsedText,
  path: string,
  read: (parsed: ParsedText) => ReleasedRecord['former'],
): ReleasedRecord {
  const text = hidden(withOneFrontMatter(parsed), UNKNOWN_TO_SECOND);
  const record = read(text === parsed.text ? parsed : parseText(text, path));
  return record ? { former: restored(record) } : {};
}

/** The releases read only the first block of front matter. */
export function releasedFields({ frontMatter }: ParsedText): Record<string, unknown> | undefined {
  return (frontMatter?.top ?? frontMatter)?.data;
}

function reread(parsed: ParsedText, unknown: RegExp, path: string): (Tag | undefined)[] {
  const { text, tags, comments, frontMatter } = parsed;
  const isAffected = (tag: Tag) =>
    overlapsAny(comments, tag) ||
    tag.start < (frontMatter?.top?.end ?? 0) ||
    text.slice(tag.start, tag.end).search(unknown) !== -1;
  const former = tags.some(isAffected) ? parseText(hidden(withOneFrontMatter(parsed), unknown), path).tags : [];
  const byStart = new Map(former.map((tag) => [tag.start, tag]));
  return tags.map((tag) => (isAffected(tag) && byStart.has(tag.start) ? restored(byStart.get(tag.start)) : undefined));
}

function withOneFrontMatter({ text, frontMatter }: ParsedText): string {
  const end = frontMatter?.top?.end;
  return end === undefined ? text : text.slice(0, end) + hidden(text.slice(end), /(?<=^\s*)[-+]/);
}

function hidden(text: string, marks: RegExp): string {
  return text.replace(marks, (mark) => String.fromCharCode(STAND_IN + mark.charCodeAt(0)));
}

function restored<Data>(data: Data): Data {
  return JSON.parse(
    JSON.stringify(data).replace(STAND_INS, (mark) => String.fromCharCode(mark.charCodeAt(0) - STAND_IN)),
  );
}
