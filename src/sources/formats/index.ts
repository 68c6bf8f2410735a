import type { Fields } from '../json.js';
import type { LogFormat } from '../transcript.js';
import { claudeCode } from './claude-code.js';

/** In the order in which they are tried. */
export const logFormats: LogFormat[] = [claudeCode];

export function formatOf(record: Fields): LogFormat | undefined {
  return logFormats.find((format) => format.recognises(record));
}
