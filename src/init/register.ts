// Adds our server to an assistant's settings, and leaves their comments and layout as they are.
import jsonc from 'jsonc-parser';
import * as toml from 'smol-toml';
import { attempt, TrailError } from '../common/errors.js';
import { fieldsOf, isFields } from '../common/json.js';
import { setInJson } from '../common/json-edit.js';
import { appendBlock } from '../common/writing.js';

export interface Server {
  command: string;
  args: string[];
}

export type Register = (text: string, server: Server, fileName: string) => string;

const NAME = 'savepoint-trail';

export function inJson(key: string, more: object = {}): Register {
  return (text, server, fileName) => {
    const errors: jsonc.ParseError[] = [];
    const settings: unknown = jsonc.parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
    const servers = fieldsOf(settings)[key] ?? {};
    if (errors.length > 0 || !isFields(settings) || !isFields(servers)) throw unreadable(fileName, 'JSON');
    return NAME in servers ? text : setInJson(text, [key, NAME], { ...more, ...server });
  };
}

export const inToml: Register = (text, server, fileName) => {
  const serversIn = (document: string) => attempt(() => fieldsOf(toml.parse(document).mcp_servers));
  if (serversIn(text)?.[NAME]) return text;
  const merged = appendBlock(text, toml.stringify({ mcp_servers: { [NAME]: server } }).trim());
  if (!serversIn(merged)) throw unreadable(fileName, 'TOML');
  return merged;
};

function unreadable(fileName: string, format: string): TrailError {
  return new TrailError(
    `${fileName} is not ${format} that a server can be added to, so it was left as it is.`,
    'Mend it, and run this again.',
  );
}
