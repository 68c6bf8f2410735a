import type { ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { SEARCH_FOLDER } from '../search/index-files.js';
import type { LiveSite } from './live-site.js';

const TYPES: Record<string, string> = { '.js': 'text/javascript', '.json': 'application/json' };

/** Answers for a file of the search index, given its path below the site's root. False for any other path. */
export async function sendSearchFile(live: LiveSite, path: string, response: ServerResponse): Promise<boolean> {
  if (!path.startsWith(`${SEARCH_FOLDER}/`)) return false;
  const { files } = await live.searchIndex();
  const content = files.get(path.slice(SEARCH_FOLDER.length + 1));
  if (!content) return false;
  const type = TYPES[extname(path)] ?? 'application/octet-stream';
  response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(content);
  return true;
}
