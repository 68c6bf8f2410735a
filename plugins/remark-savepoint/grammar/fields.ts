import { indentOf } from '../text/lines.js';
import { endOfLine, matchFrom } from '../text/spans.js';
import { canonicalKey, isListKey, isProseKey, isProtocolKey, KEY, type TagField } from './keys.js';

export interface FieldsAndRest {
  fields: TagField[];
  /** What follows the last field. */
  rest: string;
  /** True when a field is written as XML would have it: `key="value"` or `<key>value</key>`. */
  isXml: boolean;
}

interface WrittenField extends TagField {
  end: number;
  isXml: boolean;
}

const SEPARATOR = /[\s|,;]*/y;
const QUOTED = String.raw`"([^"]*)"|'((?:[^']|(?<=\p{L})'(?=\p{L}))*)'|“([^“”]*)”|‘([^‘’]*)’`;
const ATTRIBUTE = new RegExp(`(${KEY}) ?= ?(?:${QUOTED})`, 'iuy');
const CHILD = new RegExp(String.raw`<(${KEY})>([^<]*)</\1>`, 'iuy');
const LABEL = new RegExp(`(${KEY})(?: ?:(?!//)|=)`, 'iuy');
const BREAK = new RegExp(String.raw`\|\|\||(?<=\s)(?:(${KEY})(?::(?!//)|=)|#(?=[\s\p{L}]))`, 'giu');
const HEADLINE = /^[^\S\n]*#(?:\s|$)/m;

/**
 * Reads the fields that open a text, in any spelling. In a tag's `head` the first line may hold any number of them.
 * In its `body` they compete with prose, so only a protocol key can follow a blank line.
 */
export function readFields(text: string, place: 'head' | 'body'): FieldsAndRest {
  const fields: TagField[] = [];
  const headlineAt = text.search(HEADLINE);
  const firstLineEnd = place === 'head' || opensPacked(text) ? endOfLine(text, 0) : -1;
  let isXml = false;
  let position = 0;
  let indent = 0;

  for (;;) {
    const gap = matchFrom(SEPARATOR, text, position)?.[0] ?? '';
    const start = position + gap.length;
    const gapLines = gap.split('\n');
    const lineIndent = gapLines.length > 1 ? indentOf(gapLines.at(-1) ?? '') : indent;
    const previous = gapLines.length > 2 ? undefined : fields.at(-1);
    const style = { isPacked: start < firstLineEnd, mayHoldHeadline: headlineAt === -1 };
    const field = readXmlField(text, start) ?? readLabelledField(text, start, style);

    if (field && (place === 'head' || previous || fields.length === 0 || isProtocolKey(field.key))) {
      fields.push({ key: field.key, value: field.value.trim() });
      isXml ||= field.isXml;
      position = field.end;
      indent = lineIndent;
      continue;
    }

    const line = text.slice(start, endOfLine(text, start));
    const isItem = previous !== undefined && isListKey(previous.key) && line.startsWith('- ');
    const isWrapped = (place === 'head' && start < headlineAt) || (lineIndent > indent && position > firstLineEnd);
    if (!previous || line === '' || line.startsWith('#') || !(isItem || isWrapped)) {
      return { fields, rest: text.slice(line.startsWith('#') && gap.includes('|') ? start : position), isXml };
    }
    previous.value += isItem ? `,${line.slice(1)}` : ` ${line}`;
    position = start + line.length;
  }
}

/** True when a body's first line is several of the protocol's fields, as in `type: insight importance: high`. */
function opensPacked(body: string): boolean {
  const keys = Array.from(body.slice(0, endOfLine(body, 0)).matchAll(/(?<!\S)(\w+): /g), ([, key = '']) =>
    canonicalKey(key),
  );
  const [first = '', ...later] = keys;
  return /^ *\w+: /.test(body) && isProtocolKey(first) && !isProseKey(first) && later.some(isProtocolKey);
}

function readXmlField(text: string, start: number): WrittenField | null {
  const match = matchFrom(ATTRIBUTE, text, start) ?? matchFrom(CHILD, text, start);
  if (!match) return null;
  const [whole, key = '', ...values] = match;
  return { key: canonicalKey(key), value: values.join(''), end: start + whole.length, isXml: true };
}

interface LineStyle {
  /** True on the line of the tag's name, where several fields are the rule and not the exception. */
  isPacked: boolean;
  mayHoldHeadline: boolean;
}

function readLabelledField(text: string, start: number, style: LineStyle): WrittenField | null {
  const label = matchFrom(LABEL, text, start);
  if (!label) return null;
  const key = canonicalKey(label[1] ?? '');
  const valueStart = start + label[0].length;
  const line = text.slice(valueStart, endOfLine(text, valueStart));

  let value = line;
  for (let mark = matchFrom(BREAK, line, 0); mark; mark = BREAK.exec(line)) {
    if (!endsValue(key, mark, style)) continue;
    value = line.slice(0, mark.index);
    break;
  }
  const end = valueStart + value.length;
  return { key, value: value === line ? value : value.trimEnd().replace(/[|,;]$/, ''), end, isXml: false };
}

function endsValue(key: string, mark: RegExpExecArray, { isPacked, mayHoldHeadline }: LineStyle): boolean {
  const line = mark.input;
  const isSentence = isProseKey(key) || (!isPacked && !isProtocolKey(key));
  const spaceFollows = line[mark.index + mark[0].length] === ' ';

  if (mark[0] === '|||') return true;
  if (isSentence && !isPacked) return false;
  if (mark[0] === '#') return mayHoldHeadline && (spaceFollows || (isPacked && !isSentence && !isListKey(key)));
  // In a sentence, `project: ` is a key only if the author puts a space after other keys too.
  if (isProtocolKey(canonicalKey(mark[1] ?? ''))) {
    return isSentence || !isPacked ? !spaceFollows || (isPacked && line.startsWith(' ')) : true;
  }
  return isPacked && !isSentence && mark.index > 1 && line[mark.index - 2] !== ',';
}
