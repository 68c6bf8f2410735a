// What a file is. Logs and archives are known by their content, and only prose needs its name.
import { SAVEPOINTS_FOLDER } from '../../plugins/remark-savepoint/syntax.js';

export type Packing = 'zip' | 'gzip' | 'zstd' | 'utf-16';
export type ProseKind = 'markdown' | 'mdx' | 'text' | 'html';
/** `other` is text of some other kind, such as source code. */
export type Kind = ProseKind | 'json' | 'database' | 'collected' | 'binary' | 'other';

const KINDS_BY_EXTENSION = new Map<string, Kind>([
  ...['md', 'markdown', 'mdown', 'mkd', 'mdc', 'qmd', 'rmd'].map((name) => [name, 'markdown'] as const),
  ...['txt', 'text', 'log', 'org', 'rst', 'adoc', 'asciidoc', 'savepoint'].map((name) => [name, 'text'] as const),
  ...['html', 'htm', 'xhtml'].map((name) => [name, 'html'] as const),
  ...['json', 'jsonl', 'ndjson'].map((name) => [name, 'json'] as const),
  ['mdx', 'mdx'],
]);

const COLLECTED = /^(?:\xef\xbb\xbf)?(?:<{7}.*\n)?[\s[]*\{[^{}]{0,100}"savepointTrail"\s*:\s*"collected"/;
/** A collected file that has lost its first line must be refused, not passed over. */
const COLLECTED_ENTRY = /^\{"type":"savepoint","id":"[\w-]+","record":/m;
const JSON_OPENING = /^(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"/;
const PAGE_OPENING = /^(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html[\s>])/i;

const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
/**
 * Where tools keep tool output, pastes and uploads that are too large for the log itself. Each is a name and, where
 * people use that name too, what must stand before it or after it.
 */
const TOOL_FILES = [
  '(?:prod-mc-asset-server|chatEditingSessions)/',
  '(?<=/opencode/)(?:tool-output|snapshot)/',
  String.raw`(?<=/\.claude/)(?:file-history|paste-cache|shell-snapshots|debug)/`,
  String.raw`(?<=/\.cursor/projects/[^/]+/)terminals/`,
  String.raw`(?<=/(?:\.claude/projects|\.cursor/projects|\.gemini/tmp)/.*|/${UUID}/)(?:tool-results|tool-outputs|agent-tools)/`,
  `tool-results/(?:toolu|call)_|tool-outputs/session-|agent-tools/${UUID}`,
  String.raw`file(?:-(?=[a-z]*[A-Z\d])[A-Za-z\d]{22,24}|_[\da-f]{32})[-.][^/]*$`,
];
const TOOL_FILE = new RegExp(`(?<=/)(?:${TOOL_FILES.join('|')})`, 'g');

export function packingOf(head: Buffer): Packing | null {
  const magic = head.length < 4 ? 0 : head.readUInt32BE(0);
  if (magic === 0x504b0304 || magic === 0x504b0506) return 'zip';
  if (magic >>> 8 === 0x1f8b08) return 'gzip';
  if (magic === 0x28b52ffd || (magic & 0xf0ffffff) === 0x502a4d18) return 'zstd';
  return [0xfffe, 0xfeff].includes(magic >>> 16) ? 'utf-16' : null;
}

/** `head` is the file's first bytes as Latin-1. A file that the user named is read whatever it is called. */
export function kindOf(name: string, head: string, isNamed: boolean): Kind {
  if (COLLECTED.test(head) || (extensionOf(name) === 'jsonl' && COLLECTED_ENTRY.test(head))) return 'collected';
  if (head.startsWith('SQLite format 3\0')) return 'database';
  if (JSON_OPENING.test(head)) return 'json';
  if (PAGE_OPENING.test(head)) return 'html';
  const kind = kindByName(name);
  if (kind) return kind;
  if (head.slice(0, 1024).includes('\0')) return 'binary';
  return isNamed || extensionOf(name) === '' || SAVEPOINTS_FOLDER.test(name) ? 'text' : 'other';
}

export function kindByName(name: string): Kind | undefined {
  return KINDS_BY_EXTENSION.get(extensionOf(name));
}

export function isProse(kind: Kind | undefined): kind is ProseKind {
  return kind === 'markdown' || kind === 'mdx' || kind === 'text' || kind === 'html';
}

export function isCalledArchive(name: string): boolean {
  return /\.(?:zip|gz|zst)$/i.test(name);
}

export function isCalledDatabase(name: string): boolean {
  return /\.(?:vscdb|db|sqlite3?)$/i.test(name);
}

/** @param sourceAt Where the source's own name starts. A folder above that may confirm a name, but decides nothing. */
export function isToolOutput(path: string, sourceAt: number): boolean {
  TOOL_FILE.lastIndex = sourceAt;
  return TOOL_FILE.test(path.replaceAll('\\', '/'));
}

/** In lower case. A number, as in `notes 3.2` or `2026.01.02`, is no extension. */
export function extensionOf(name: string): string {
  const ending = name.slice(name.lastIndexOf('.') + 1).toLowerCase();
  return name.includes('.') && /^(?!\d+$)[a-z\d_-]+~?$/.test(ending) ? ending : '';
}
