// Some subagents' logs are known only by where they lie. A folder's name alone proves nothing, since people use the same
// names, so the parent session's id or the tool's own folder must confirm it.

const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
const GEMINI = new RegExp(String.raw`/(?:chats/${UUID}|\.gemini/tmp/[^/]+/chats/[^/]+)/(?!session-)[^/]+$`, 'i');
const CURSOR = new RegExp(`/(?:${UUID}|agent-transcripts/[^/]+)/subagents/[^/]+$`, 'i');
const IN_SUBAGENTS = /(?:^|\/)subagents\/[^/]+$/;

export function isGeminiSubagentLog(path: string): boolean {
  return GEMINI.test(path.replaceAll('\\', '/'));
}

/** @param sourceAt Where the source's own name starts. From there on, a `subagents` folder needs no confirming. */
export function isCursorSubagentLog(path: string, sourceAt: number): boolean {
  const slashed = path.replaceAll('\\', '/');
  return CURSOR.test(slashed) || IN_SUBAGENTS.test(slashed.slice(sourceAt));
}
