import { PRIVATE_HASHTAG, type Span, spanAt, withholds } from '../../plugins/remark-savepoint/syntax.js';
import type { ParsedText } from './parse-text.js';

/** Logseq's `key:: value`, Org's `#+KEY: value`, and the `:key: value` of AsciiDoc and of Org's drawers. */
const PROPERTY = /^[ \t*+-]*(?:#\+([\w-]+):|:([\w-]+):|([\w-]+)::)(.*)/gm;
const EXPORTER_PREFIX = /^(?:export_)?(?:hugo_|page-)/;

/** Lines as they stand, since YAML keeps one of two equal keys, and reads nothing from a block with a typo in it. */
const TOP_LINE = /^["']?([\w-]+)["']?(?: *[:=] *| +(?=\S+$))(.*(?:\n\s*- .*)*)/gm;

/** Whether the owner has marked a whole note, or a chat saved as text, as not for publishing. */
export function isPrivateNote(note: ParsedText): boolean {
  return frontMatterFields(note).some(withholds) || hasMarkInBody(note);
}

function frontMatterFields({ text, frontMatter }: ParsedText): { key: string; value: string }[] {
  const { end = 0, data = {} } = frontMatter ?? {};
  const read = Object.entries(data).map(([key, value]) => [key, [value].flat(2).join(', ')]);
  const written = [...text.slice(0, end).matchAll(TOP_LINE)].map(([, key, value = '']) => [
    key,
    value.replace(/(?<=\w) +#.*/g, '').replace(/\n\s*- /g, ','),
  ]);
  return [...read, ...written].map(([name = '', value = '']) => {
    const key = name.toLowerCase();
    // Jekyll and older Obsidian put only spaces between tags.
    const isSpacedList = key === 'tags' && typeof data[name] === 'string' && !/[,[]/.test(value);
    return { key, value: isSpacedList ? value.replace(/\s+/g, ',') : value };
  });
}

function hasMarkInBody({ text, fences, inlineCode, tags }: ParsedText): boolean {
  const properties = [...text.matchAll(PROPERTY)].filter(([, org, attribute, logseq, value = '']) => {
    const key = (org ?? attribute ?? logseq ?? '').toLowerCase().replace(EXPORTER_PREFIX, '');
    // An attribute is set by naming it.
    return withholds({ key, value: attribute && value.trim() === '' ? 'true' : value });
  });
  const marks = [...properties, ...text.matchAll(PRIVATE_HASHTAG)];
  // A mark inside a tag withholds that tag alone, and one in code is only quoted.
  return marks.some(({ index }) => ![fences, inlineCode, tags].some((spans) => spanAt<Span>(spans, index)));
}
