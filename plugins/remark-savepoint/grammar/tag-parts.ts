import { isBlank } from '../text/lines.js';
import { readFields } from './fields.js';
import { hasProtocolField, type TagField } from './keys.js';
import { dropPipes } from './pipes.js';
import { readProse, type TagProse } from './prose.js';

/** A tag's text, cut at its name and at the `>` that opens its body. */
export interface TagText {
  pipes: string;
  head: string;
  body: string | null;
}

export interface TagParts {
  fields: TagField[];
  prose: TagProse;
  isXml: boolean;
  isLegacy: boolean;
}

/** A version or a time between the name and the first field, as in `<Savepoint v3`. */
const LEADING_NUMBER = /^ +v?\d[\d:.]*(?=\s|$)/i;

/** Every shape is fields followed by prose. They differ only in where the fields sit. */
export function splitTag({ pipes, head, body }: TagText): TagParts {
  const before = readFields(`\n${dropPipes(pipes)}`, 'head');
  const plainHead = dropPipes(head);
  const inHead = readFields(plainHead.replace(LEADING_NUMBER, ''), 'head');
  const inBody = readFields(body ?? '', 'body');
  const bodyHasFields =
    isBlank(inHead.rest) && hasProtocolField(inBody.fields) && !startsAfterBreak(inHead.fields, body);

  // A stray word before the `>`, such as an attribute without a value, is not the tag's text.
  const headText = body === null || /^\s*#/.test(inHead.rest) ? inHead.rest : '';
  const bodyText = bodyHasFields ? inBody.rest : (body ?? '');
  const isXml = inHead.isXml || (bodyHasFields && inBody.isXml);
  return {
    fields: [...before.fields, ...inHead.fields, ...(bodyHasFields ? inBody.fields : [])],
    prose: readProse(`${headText}\n${bodyText}`, body === null ? 'content' : 'markdown'),
    isXml,
    isLegacy: isXml || body !== null || pipes !== '' || plainHead !== head,
  };
}

/** After fields in the head and a blank line, `Context: …` is a sentence. */
function startsAfterBreak(headFields: TagField[], body: string | null): boolean {
  return headFields.length > 0 && /^\n\n/.test(body ?? '');
}

export function hasHeadline({ fields, prose }: TagParts): boolean {
  return prose.headline !== null || fields.some(({ key }) => key === 'summary');
}

export function hasText(parts: TagParts): boolean {
  return hasHeadline(parts) || !parts.prose.lines.every(isBlank);
}
