import { parseDocument } from 'yaml';
import { isTooLarge, MAX_NESTING } from '../text/limits.js';
import { indentOf } from '../text/lines.js';
import { matchFrom } from '../text/spans.js';

export interface FrontMatter {
  /** The offset just after the closing line. */
  end: number;
  /** `true` and `false` are booleans. Every other scalar is a string, so that `3.0` and dates stay as written. */
  data: Record<string, unknown>;
  /** Set when the YAML was too deep or too expansive to read, and `data` holds only its simple lines. */
  refused?: true;
  /** Set when its opening or closing line is mistyped or missing, so that `end` is a guess. */
  broken?: true;
  /** The first block alone, if there are several. */
  top?: FrontMatter;
}

/** After a stray blank line, a block still counts if it opens with a key, since it may say that the note is a draft. */
const OPENING = /^\uFEFF?(?:\s{1,20}(?=\S{3}\s{1,20}[\w-]{1,64} ?[:=]))?(---|\+\+\+)[^\S\n]*\n/;
const MISTYPED_OPENING = /^\uFEFF?\s{0,20}([-–—]{2,8}|—)[^\S\n]*\n(?=[\w-]{1,64}:)/;
const YAML_CLOSING = /^(?:[-–—]{2,}|—|\.\.\.)[^\S\n]*(?:\n|$)/gm;
/** Fields, the lists under them and blank lines. A chat's labels look like fields too. */
const FIELD_LINES =
  /(?:(?!user:|human:|assistant:)[a-z][\w-]{0,63} ?[:=].*(?:\n|$)(?:(?:[ \t]+(?!<)\S|- ).*(?:\n|$))*\n*)+/iy;
const BEFORE_LATER_BLOCK =
  /\s*(?=(?:[-–—]{2,8}|\+\+\+)[^\S\n]*\n(?:#.*\n|[^\S\n]*\n){0,9}["']?[\p{L}_][\p{L}\p{N}_ -]{0,63}["']? ?[:=])/uy;
/** A line that is no field, no comment and no part of a value. */
const PARAGRAPH = /^(?![\s#[\]-]|$|.{1,66}?(?::(?:\s|$)|=))|^<savepoint/im;
const MAX_BLOCKS = 16;
const TOML_CLOSING = /^\+\+\+[^\S\n]*(?:\n|$)/gm;
const SIMPLE_LINE = /^\s*["']?([\p{L}_][\p{L}\p{N}_ -]{0,63}?)["']?\s*[:=](.*)$/u;
const PLAIN_YAML_LINE = /^(?:[\w-]+: +[\p{L}\p{N}](?:[^:#]|:(?=\S)){0,999})?$/u;

/** The YAML or TOML that opens a text. A sync tool may put a block of its own on top, so several count as one. */
export function findFrontMatter(text: string): FrontMatter | null {
  let found = readBlock(text, true);
  for (let count = 1; found && count < MAX_BLOCKS; count++) {
    const gap = matchFrom(BEFORE_LATER_BLOCK, text, found.end)?.[0];
    const later = gap === undefined ? null : readBlock(text.slice(found.end + gap.length), false);
    if (!later) break;
    const end = found.end + (gap?.length ?? 0) + later.end;
    found = { ...found, ...later, end, data: { ...later.data, ...found.data }, top: found.top ?? found };
  }
  return found;
}

/** Broken YAML still gives its simple `key: value` lines. */
function readBlock(text: string, isFirst: boolean): FrontMatter | null {
  const opening = OPENING.exec(text) ?? MISTYPED_OPENING.exec(text);
  if (!opening) return null;
  const isYaml = opening[1] !== '+++';
  const start = opening[0].length;
  const nextRule = matchFrom(isYaml ? YAML_CLOSING : TOML_CLOSING, text, start);
  // Below the first block, two rules may only set some paragraphs apart.
  const closing = isFirst || !PARAGRAPH.test(text.slice(start, nextRule?.index)) ? nextRule : null;
  if (!isFirst && !closing && /[A-Z]/.test(text.charAt(start))) return null;
  const written = closing ? text.slice(start, closing.index) : matchFrom(FIELD_LINES, text, start)?.[0];
  if (written === undefined) return null;

  const end = start + written.length + (closing?.[0].length ?? 0);
  const isBroken = !/^(?:-{3}){2}$|^-{3}\.{3}$|^\+{6}$/.test(`${opening[1]}${closing?.[0].trim()}`);
  const block = written.replace(/[\u00A0\u2007\u202F]/g, ' ');
  const lines = block.split('\n').map((line) => line.trimEnd());
  const simple: FrontMatter = { end, data: readSimpleLines(lines), ...(isBroken && { broken: true }) };
  if (!isYaml || lines.every((line) => PLAIN_YAML_LINE.test(line))) return simple;
  if (isTooLarge(block) || nestsTooDeep(lines)) return { ...simple, refused: true };

  try {
    return { ...simple, data: readYaml(block) ?? simple.data };
  } catch {
    // The library throws when aliases would expand without bound.
    return { ...simple, refused: true };
  }
}

function readYaml(block: string): Record<string, unknown> | null {
  const document = parseDocument(block, {
    schema: 'failsafe',
    customTags: ['bool', 'null'],
    logLevel: 'silent',
    // Both of these take quadratic time.
    prettyErrors: false,
    uniqueKeys: false,
  });
  if (document.errors.length > 0) return null;
  const data: unknown = document.toJS({ maxAliasCount: 100 });
  return typeof data === 'object' && data !== null && !Array.isArray(data) ? { ...data } : null;
}

function readSimpleLines(lines: string[]): Record<string, unknown> {
  const data = new Map<string, unknown>();
  let inTable = false;
  for (const line of lines) {
    inTable ||= line.startsWith('[');
    const [, key, value] = SIMPLE_LINE.exec(line) ?? [];
    // A key that may be nested never overrides one at the top.
    const mayBeNested = inTable || indentOf(line) > 0;
    if (key && value !== undefined && !(mayBeNested && data.has(key))) data.set(key, readSimpleValue(value));
  }
  return Object.fromEntries(data);
}

function readSimpleValue(written: string): unknown {
  const quoted = /^\s*(["'])(.*?)\1(?: +#.*)?$/.exec(written);
  if (quoted) return quoted[2];
  const value = written.replace(/^(\s*[^\s#]\S*(?: +[^\s#]\S*){0,999}) +#.*/, '$1').trim();
  if (/^(?:true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  return /^(?:null|~|)$/i.test(value) ? null : value;
}

function nestsTooDeep(lines: string[]): boolean {
  const indents: number[] = [];
  let brackets = 0;
  return lines.some((line) => {
    if (line === '') return false;
    while ((indents.at(-1) ?? -1) >= indentOf(line)) indents.pop();
    indents.push(indentOf(line));
    const depth = indents.length + (/^[\s?:-]*/.exec(line)?.[0].match(/[?:-] /g)?.length ?? 0);
    for (const [bracket] of line.matchAll(/[[\]{}]/g)) {
      brackets = Math.max(0, brackets + ('[{'.includes(bracket) ? 1 : -1));
      if (depth + brackets > MAX_NESTING) return true;
    }
    return depth > MAX_NESTING;
  });
}
