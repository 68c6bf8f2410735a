import type { SavepointRecord } from '../record.js';
import { isBlank } from '../text/lines.js';
import type { Span } from '../text/spans.js';
import { blankRecord } from './blank-record.js';
import { keyMeantBy, type TagField } from './keys.js';
import { labelOf, UNTITLED } from './label.js';
import { withholds } from './marks.js';
import { joinBody, oneLine, type TagProse } from './prose.js';
import { accepted, passedOver, problem, type Verdict } from './result.js';
import type { TagRule } from './rules.js';
import { readTimeField } from './time-field.js';
import type { Problem } from './types.js';
import { bareValue, isPlaceholder, splitKeywords } from './values.js';

/** What every shape of tag comes down to. */
export interface Parts {
  fields: TagField[];
  prose: TagProse;
  departures: TagRule[];
  isWithheld: boolean;
}

/** Turns a tag's fields and text into a record, or says why they make none. */
export function interpret({ fields, prose, departures, isWithheld }: Parts, span: Span): Verdict {
  const { values, hasRepeat } = firstValues(fields);
  const takeWritten = (...keys: string[]) => {
    const key = keys.find((candidate) => values.has(candidate)) ?? '';
    const value = values.get(key);
    values.delete(key);
    return value;
  };
  const take = (...keys: string[]) => bareValue(takeWritten(...keys) ?? '') || null;

  const writtenTime = takeWritten('timestamp', 'date');
  const { departure: timeDeparture, ...time } = readTimeField(writtenTime);
  const { headline, body } = chooseHeadline(prose, prose.headline ? undefined : takeWritten('summary'));
  values.delete('publish');

  const record: SavepointRecord = {
    ...blankRecord('savepoint', headline ?? ''),
    ...time,
    body,
    context: take('context'),
    project: take('project'),
    category: take('category'),
    function: take('function', 'type'),
    keywords: splitKeywords(take('keywords', 'tags') ?? ''),
    importance: take('importance'),
    confidence: take('confidence'),
    influence: take('influence'),
    protocolVersion: take('protocol_version'),
    name: take('id'),
    supersedes: take('supersedes'),
    publish: !isWithheld && !fields.some(withholds),
    extra: Object.fromEntries(Array.from(values, ([key, value]) => [key, bareValue(value)])),
  };
  if (headline === null) {
    record.headline = labelOf(record);
    record.headlineIsDerived = true;
  }

  // A withheld tag is a record whatever its faults, so that its text is kept out of its neighbours' excerpts.
  const isTemplate = timeDeparture === 'tag-template' || isUnfilled(record, prose);
  if (record.publish && isTemplate) return passedOver('tag-template', span);
  if (record.publish && record.headline === '') return passedOver('unreadable-tag', span);
  record.headline ||= UNTITLED;

  const rules = [...departures, ...prose.departures];
  if (timeDeparture) rules.push(timeDeparture);
  if (hasRepeat) rules.push('repeated-field');
  if (record.headlineIsDerived) rules.push('missing-headline');
  const missing = missingFields(record, writtenTime, departures.includes('legacy-syntax'), span);
  return accepted(record, span, [
    ...missing,
    ...misspeltFields(fields, span),
    ...rules.map((rule) => problem(rule, span)),
  ]);
}

function firstValues(fields: TagField[]) {
  const values = new Map<string, string>();
  let hasRepeat = false;
  for (const { key, value } of fields) {
    if (bareValue(value) === '') continue;
    if (!values.has(key)) values.set(key, value);
    else if (values.get(key) !== value) hasRepeat = true;
  }
  return { values, hasRepeat };
}

function chooseHeadline({ headline, lines }: TagProse, summary: string | undefined) {
  const stated =
    headline ??
    (summary &&
      oneLine(summary)
        .replace(/^"([^"]*)"$/, '$1')
        .trim());
  if (stated) return { headline: stated, body: joinBody(lines) };

  const first = lines.findIndex((line) => !isBlank(line) && !/^\s*(?:```|~~~)/.test(line));
  if (first === -1) return { headline: null, body: null };
  const startsInCode = lines.slice(0, first).some((line) => !isBlank(line));
  return { headline: oneLine(lines[first] ?? ''), body: joinBody(startsInCode ? lines : lines.slice(first + 1)) };
}

function isUnfilled(record: SavepointRecord, prose: TagProse): boolean {
  if (record.headlineIsDerived) return record.timestamp === null && /\.{3}|…/.test(record.headline);
  // Without a `#` line, a placeholder may be wrapped over the whole body.
  return isPlaceholder(record.headline) || (prose.headline === null && isPlaceholder(prose.lines.join(' ')));
}

/** Only version 3 requires `category` and `function`. It asks for `protocol_version` too, which nothing depends on. */
function missingFields(record: SavepointRecord, time: string | undefined, isLegacy: boolean, span: Span): Problem[] {
  const ofVersion3 = { category: record.category, function: record.function };
  const required = Object.entries({ ...(isLegacy ? {} : ofVersion3), timestamp: time });
  const missing = required.filter(([, value]) => !value).map(([key]) => key);
  return missing.length === 0 ? [] : [problem('missing-field', span, `The tag has no ${missing.join(', no ')}.`)];
}

function misspeltFields(fields: TagField[], span: Span): Problem[] {
  const keys = new Set(fields.map(({ key }) => key));
  return [...keys].flatMap((key) => {
    const meant = keyMeantBy(key);
    if (!meant || keys.has(meant)) return [];
    return [problem('misspelt-field', span, `"${key}" is not a known field. Did you mean "${meant}"?`)];
  });
}
