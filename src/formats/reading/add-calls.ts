// Finds the calls by which an assistant added a savepoint. Every tool logs a call as a name beside its arguments, so
// one search serves them all. The call stays machinery: only its place and a digest of its headline are kept.
import { digest } from '../../common/digest.js';
import { type Fields, fieldsOf, isFields, jsonIn, stringOf } from '../../common/json.js';
import { timeOf } from '../shared/time.js';
import type { AddCall } from '../types.js';

const MAY_CALL = /add_savepoint|savepoint-trail/;
const NAME_KEYS = ['name', 'toolName', 'tool', 'toolId', 'mcpToolName'];
const ARGUMENT_KEYS = ['input', 'arguments', 'args', 'rawInput', 'toolSpecificData'];
const COMMAND_KEYS = ['command', 'cmd', 'original'];
const SHELL_CALL = /savepoint-trail\S*\s+add\s(.*)/s;
/** One that follows `=` is a field's value. */
const QUOTED = /(?<field>=)?(?:"(?<double>(?:[^"\\]|\\.)*)"|'(?<single>(?:[^']|'\\'')*)')/gs;
const ID = /\d{4}-\d\d-\d\d-[\da-f]{10}\b/g;
/** A call's result is among the next records, though a person may take a while to allow it. */
const RECORDS_TO_RESULT = 20;

export function headlineKey(headline: string): string {
  return digest(
    headline
      .normalize('NFC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ''),
  );
}

export class AddCalls {
  readonly calls: AddCall[] = [];
  #waiting: { calls: AddCall[]; records: number } = { calls: [], records: 0 };

  /** @param mayHoldTag False for most records. A call has the word "savepoint" too, so those need no second search. */
  add(record: Fields, json: string, line: number | null, mayHoldTag: boolean): void {
    const mayCall = mayHoldTag && MAY_CALL.test(json);
    if (!mayCall && this.#waiting.records <= 0) return;
    const found = mayCall ? [...callsIn(record, null)].map((call) => ({ ...call, line, ids: [] })) : [];
    this.calls.push(...found);
    const waiting = this.#waiting.records > 0 ? this.#waiting.calls : [];
    if (found.length > 0) this.#waiting = { calls: [...waiting, ...found], records: RECORDS_TO_RESULT };
    if (this.#waiting.records-- <= 0) return;
    const ids = json.match(ID) ?? [];
    for (const call of this.#waiting.calls) {
      call.ids = [...new Set([...call.ids, ...ids])];
      if (ids.length > 0 && found.length === 0) call.answered ??= timeOf(record.timestamp);
    }
  }
}

function* callsIn(value: unknown, outerTime: number | null): Iterable<Pick<AddCall, 'headline' | 'time'>> {
  if (typeof value !== 'object' || value === null) return;
  const fields = fieldsOf(value);
  const time = timeOf(fields.timestamp) ?? outerTime;
  for (const headline of [...addedByTool(fields), ...addedByShell(fields)])
    yield { headline: headlineKey(headline), time };
  for (const [key, inner] of Object.entries(value))
    yield* callsIn(ARGUMENT_KEYS.includes(key) ? asFields(inner) : inner, time);
}

function addedByTool(fields: Fields): string[] {
  return NAME_KEYS.some((key) => stringOf(fields[key])?.endsWith('add_savepoint')) ? headlinesIn(fields) : [];
}

/** Some tools wrap the arguments once more. */
function headlinesIn(fields: Fields): string[] {
  const inner = ARGUMENT_KEYS.flatMap((key) => (fields[key] ? headlinesIn(asFields(fields[key])) : []));
  return [stringOf(fields.headline) ?? [], inner].flat();
}

function addedByShell(fields: Fields): string[] {
  return COMMAND_KEYS.flatMap((key) => {
    const words = [fields[key]].flat().flatMap((word) => stringOf(word) ?? []);
    const at = words.findIndex((word, index) => word === 'add' && words[index - 1]?.includes('savepoint-trail'));
    if (at > 0) return words.slice(at + 1);
    const quoted = words.flatMap((word) => [...(SHELL_CALL.exec(word)?.[1] ?? '').matchAll(QUOTED)]);
    return quoted.flatMap(({ groups: { field, double, single } = {} }) => (field ? [] : (double ?? single ?? [])));
  });
}

function asFields(value: unknown): Fields {
  return isFields(value) ? value : jsonIn(value);
}
