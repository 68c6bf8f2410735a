import type { ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { SEARCH_FOLDER } from '../search/index-files.js';
import type { LiveSite } from './live-site.js';

const TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
};

/** Answers for a file of the search index or of the owner's styles, given its path below the site's root. */
export async function sendFromMemory(live: LiveSite, path: string, response: ServerResponse): Promise<boolean> {
  const content = path.startsWith(`${SEARCH_FOLDER}/`)
    ? (await live.searchIndex()).files.get(path.slice(SEARCH_FOLDER.length + 1))
    : live.styleFiles().get(path);
  if (!content) return false;
  const type = TYPES[extname(path)] ?? 'application/octet-stream';
  response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(content);
  return true;
}
