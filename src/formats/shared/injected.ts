// Tools add their own text to what a person typed, and log the two as one message.

/** Elements that are cut out wherever they stand. */
const INJECTED = [
  'system[-_]reminder',
  'ide_(?:opened_file|selection|diagnostics)',
  'local-command-(?:stdout|stderr|caveat)',
  'bash-(?:input|stdout|stderr)',
  '(?:task-|subagent_)notification',
  'teammate-message',
  '[a-z-]{1,30}-hook',
  'persisted-output',
  '(?:environment|session|hook)_context',
  'user_(?:instructions|shell_command|action)',
  'turn_aborted',
  'state_snapshot',
  'oai-mem-citation',
];

const ANY_ATTRIBUTES = '(?:\\s(?:[^<>"]|"[^"]*")*)?';

export const withoutInjected = elementRemover(INJECTED);

/** Reasoning that some models write into the reply itself. */
export const withoutThinking = elementRemover(['think', 'thinking', 'antThinking']);

/** What Cursor puts around a prompt. */
const withoutEditorContext = elementRemover([
  'timestamp',
  'user_info',
  'git_status',
  'project_layout',
  'additional_data',
  'code_selection',
  'external_links',
  'agent_transcripts',
  'cursor_commands',
  '(?:[a-z_]{1,30}_)?(?:files|rules|skills)',
]);

/** What was typed, without the context that an editor puts around it. */
export function queryIn(text: string): string {
  const rest = withoutEditorContext(withoutInjected(text));
  return contentOf(rest, 'user_query') ?? rest;
}

export function replyIn(text: string): string {
  return withoutThinking(withoutInjected(text))
    .trimEnd()
    .replace(/\[REDACTED\]$/, '');
}

/**
 * Makes a function that cuts the named elements out of a text. One that begins a line and never closes takes
 * the rest of the text, since that may be private. In the middle of a line, it is only being talked about.
 * @param hasAttributes True for elements that usually have some, of any length.
 */
export function elementRemover(
  names: string[],
  { hasAttributes = false, replace = (_element: string): string => '' } = {},
) {
  const opener = new RegExp(`<(${names.join('|')})${hasAttributes ? ANY_ATTRIBUTES : '(?: [^<>\\n]*)?'}>`, 'g');
  const anyTag = new RegExp(`<(/?)([\\w:-]+)${hasAttributes ? ANY_ATTRIBUTES : ''}>`, 'g');
  return (text: string): string => {
    if (!text.includes('<')) return text;
    let [kept, from] = ['', 0];
    let tags: TagsAhead | undefined;
    for (const { 0: tag, 1: name = '', index } of text.matchAll(opener)) {
      const isQuoted = text[index - 1] === '`' && text[index + tag.length] === '`';
      if (index < from || isQuoted) continue;
      tags ??= tagsAheadIn(text, anyTag);
      const end = endOf(tags, name, index + tag.length);
      if (end === null && !beginsLine(text, index, from)) continue;
      kept += text.slice(from, index) + replace(text.slice(index, end ?? text.length));
      from = end ?? text.length;
    }
    return kept + text.slice(from);
  };
}

/** The text between an element's first opening and its last closing. */
export function contentOf(text: string, name: string): string | null {
  const start = text.indexOf(`<${name}>`);
  if (start === -1) return null;
  const end = text.lastIndexOf(`</${name}>`);
  return text.slice(start + name.length + 2, end > start ? end : undefined);
}

/** For each name, its tags that are still ahead, the nearest last. */
type TagsAhead = Map<string, { end: number; closes: boolean }[]>;

function tagsAheadIn(text: string, anyTag: RegExp): TagsAhead {
  const tags: TagsAhead = new Map();
  for (const { 0: tag, 1: slash, 2: name = '', index } of [...text.matchAll(anyTag)].reverse()) {
    const ahead = tags.get(name) ?? [];
    // An opening after the last closing can never be matched.
    if (slash || ahead.length > 0) ahead.push({ end: index + tag.length, closes: slash === '/' });
    tags.set(name, ahead);
  }
  return tags;
}

/** An injected file can quote the very element that holds it, so nested pairs and spare closing tags are part of it. */
function endOf(tags: TagsAhead, name: string, from: number): number | null {
  const ahead = tags.get(name) ?? [];
  let depth = 1;
  let end: number | null = null;
  while (depth > 0 || ahead.at(-1)?.closes) {
    const tag = ahead.pop();
    if (!tag) break;
    if (tag.end <= from) continue;
    depth += tag.closes ? -1 : 1;
    end = tag.end;
  }
  return end;
}

function beginsLine(text: string, index: number, lastCut: number): boolean {
  let start = index;
  while (start > lastCut && (text[start - 1] === ' ' || text[start - 1] === '\t')) start--;
  return start === lastCut || text[start - 1] === '\n';
}
