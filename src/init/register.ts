// Adds our server and hooks to an assistant's settings, or takes them out, and leaves their comments and layout alone.
import { isDeepStrictEqual } from 'node:util';
import jsonc from 'jsonc-parser';
import * as toml from 'smol-toml';
import { attempt, TrailError } from '../common/errors.js';
import { type Fields, fieldsOf, isFields, listOf } from '../common/json.js';
import { setInJson } from '../common/json-edit.js';
import { appendBlock } from '../common/writing.js';
import type { Assistant } from './assistants.js';

const NAME = 'savepoint-trail';
const OUR_HOOK = /savepoint-trail.* hook (?:start|end) --assistant /;
const OUR_TABLES = /\s*^\[mcp_servers\.["']?savepoint-trail["']?(?:\.[^\]]+)?\](?:\r?\n(?![[#]).*)*/gm;

/** An entry that is there stays as its owner made it, unless it runs the program by a path. Undefined takes it out. */
export function withServer(
  text: string,
  { file, key }: Assistant['servers'][number],
  server: object | undefined,
): string {
  const isToml = file.endsWith('.toml');
  const settings = isToml ? attempt(() => toml.parse(text)) : settingsIn(text);
  const servers = settings?.[key] ?? {};
  if (!settings || !isFields(servers)) throw unreadable(file, isToml ? 'TOML' : 'JSON');
  const present = servers[NAME];
  const { args } = fieldsOf(present);
  const isOutdated = /main\.js$/.test(String(listOf(args)[0])) && listOf(args).slice(1).join() === 'mcp,--allow-add';
  if (server ? present && !isOutdated : !present) return text;
  if (!isToml) return withoutEmpty(setInJson(text, [key, NAME], server), key);

  const rest = text.replace(OUR_TABLES, '\n').replace(/^\s+/, '');
  const merged = server ? appendBlock(rest, toml.stringify({ [key]: { [NAME]: server } }).trim()) : rest;
  if (!attempt(() => toml.parse(merged))) throw unreadable(file, 'TOML');
  return merged;
}

/** @param commands For the start and the end. Undefined takes ours out. */
export function withHooks(
  text: string,
  { file, events, entry, more }: Assistant['hooks'],
  commands: string[] | undefined,
): string {
  const settings = settingsIn(text);
  const hooks = settings?.hooks ?? {};
  if (!settings || !isFields(hooks) || events.some((event) => !Array.isArray(hooks[event] ?? [])))
    throw unreadable(file, 'JSON');
  let json = text;
  for (const [key, value] of Object.entries((commands && more) || {}))
    if (!(key in settings)) json = setInJson(json, [key], value);
  for (const [index, event] of events.entries()) {
    const present = listOf(hooks[event]);
    const wanted = commands && entry(commands[index] ?? '');
    const at = present.findIndex((one) => OUR_HOOK.test(JSON.stringify(one)));
    if (isDeepStrictEqual(present[at], wanted)) continue;
    const isLast = !wanted && present.length === 1;
    json = setInJson(json, isLast ? ['hooks', event] : ['hooks', event, at < 0 ? present.length : at], wanted);
  }
  const left = withoutEmpty(json, 'hooks');
  return !commands && more && isDeepStrictEqual(settingsIn(left), more) ? '' : left;
}

/** An object that we have emptied goes, and so does the text of a file that then says nothing. */
function withoutEmpty(text: string, key: string): string {
  const json = isDeepStrictEqual(settingsIn(text)?.[key], {}) ? setInJson(text, [key], undefined) : text;
  return /^\s*\{\s*\}\s*$/.test(json) ? '' : json;
}

function settingsIn(text: string): Fields | undefined {
  const errors: jsonc.ParseError[] = [];
  const settings: unknown = jsonc.parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  return errors.length === 0 && isFields(settings) ? settings : undefined;
}

function unreadable(fileName: string, format: string): TrailError {
  return new TrailError(
    `${fileName} is not ${format} that can be added to, so nothing was changed.`,
    'Mend it, and run this again.',
  );
}
