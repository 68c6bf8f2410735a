import { findFrontMatter } from '../markdown/front-matter.js';
import { type Source, textOf } from '../markdown/source.js';
import { isTooLarge } from '../text/limits.js';
import { isBlank } from '../text/lines.js';
import { FRONT_MATTER_START } from '../text/patterns.js';
import { GAP } from '../text/spans.js';
import { interpret } from './interpret.js';
import { canonicalKey, isProtocolKey, type TagField } from './keys.js';
import { readProse } from './prose.js';
import { saysUnpublished } from './publish.js';
import { passedOver, type Verdict } from './result.js';

/** Reads a version 1.0 savepoint: front matter, and a body that runs to `limit`, where the file's first tag starts. */
export function readFrontMatterTag(source: Source, limit: number, inSavepointsFolder: boolean): Verdict | null {
  if (!FRONT_MATTER_START.test(source.text) || !/^\W?category\b/im.test(source.text.slice(0, limit))) return null;
  const visible = source.text.slice(0, limit);
  const frontMatter = findFrontMatter(visible.replaceAll(GAP, ' ').replace(/^ /, GAP));
  const keys = Object.keys((frontMatter?.top ?? frontMatter)?.data ?? {}).map(canonicalKey);
  if (!frontMatter || !isSavepoint(keys, inSavepointsFolder)) return null;

  const span = { start: visible.indexOf('---'), end: visible.trimEnd().length };
  if (isTooLarge(visible)) return passedOver('tag-too-large', span);
  if (frontMatter.refused) return passedOver('front-matter-refused', span);

  const fields = toFields((frontMatter.top ?? frontMatter).data);
  if (!fields) return passedOver('front-matter-refused', span);
  const body = textOf(source, { start: frontMatter.end, end: span.end }, 0);
  // Front matter with nothing but tags below it only describes the file.
  if (isBlank(body) && limit < source.text.length) return null;

  const isWithheld = saysUnpublished(source.withComments.slice(0, limit));
  return interpret({ fields, prose: readProse(body, 'markdown'), departures: ['legacy-syntax'], isWithheld }, span);
}

/** Under `.savepoints/`, front matter may hold any other keys and still be a savepoint. */
function isSavepoint(keys: string[], inSavepointsFolder: boolean): boolean {
  if (!keys.includes('category')) return false;
  if (inSavepointsFolder) return keys.includes('timestamp') || keys.includes('date');
  return keys.includes('timestamp') && keys.every((key) => isProtocolKey(key) || key === 'draft' || key === 'status');
}

/** Null when an alias makes a value contain itself. */
function toFields(data: Record<string, unknown>): TagField[] | null {
  try {
    return Object.entries(data).map(([key, value]) => ({
      key: canonicalKey(key.normalize('NFC')).replace(/\s+/g, '_'),
      value: toText(value, key).normalize('NFC'),
    }));
  } catch {
    return null;
  }
}

function toText(value: unknown, key: string): string {
  if (value === null) return '';
  if (typeof value !== 'object') return String(value);
  const isFlatList = Array.isArray(value) && value.every((item) => typeof item !== 'object');
  if (!isFlatList) return JSON.stringify(value);
  // YAML reads the placeholder in `timestamp: [ISO 8601]` as a list.
  return key === 'timestamp' ? `[${value.join(', ')}]` : value.join(', ');
}
