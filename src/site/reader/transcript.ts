// The Markdown that "Copy up to here" joins. A chat that it is pasted into may become a source, so it holds no tag.
import { findFences, isClosed } from '../../../plugins/remark-savepoint/code.js';
import { withFenceReopened } from '../../archive/text/cut-fences.js';
import type { PublishedMessage } from '../../archive/types.js';
import { inlineText, withoutTags } from '../../common/markdown-text.js';
import { ROLE_LABELS } from '../../trail/labels.js';
import type { Savepoint } from '../../trail/types.js';
import { functionLabel } from '../shared/labels.js';
import type { ReaderRow } from './rows.js';

type Savepoints = ReadonlyMap<string, Savepoint>;

/** A checkpoint needs "Accepted timeline:" at the start of a line, so a hyphen in that label disables it. */
const CHECKPOINT_LABEL = /(accepted)(?<=^[^\p{L}\n]*accepted)\s+(?=timeline[*_ ]*:)/gimu;

export function titleMarkdown(title: string): string {
  return withoutSavepoints(`# ${inlineText(title)}`);
}

/** Nothing for a row that says nothing of the conversation itself. */
export function rowMarkdown(row: ReaderRow, byId: Savepoints): string | undefined {
  if (row.kind === 'departure') return undefined;
  return row.kind === 'gap' ? omission(row.text) : withoutSavepoints(messageMarkdown(row.message, byId));
}

function messageMarkdown({ role, parts }: PublishedMessage, byId: Savepoints): string {
  if (!role || !parts) return omission('1 message left out');
  const blocks = [`## ${ROLE_LABELS[role]}`];
  let fence: string | undefined;
  for (const [index, part] of parts.entries()) {
    if (!('text' in part)) {
      blocks.push('gap' in part ? omission('Text left out') : savepointMarkdown(part.savepoint, byId));
      continue;
    }
    // Each text closes its own code block, which a cut or a tag may have split, or it would swallow what follows.
    const before = parts[index - 1];
    const own = part.text.replace(/^\s*\n/, '').trimEnd();
    const text = before && 'gap' in before ? withFenceReopened(own, before) : [fence, own].filter(Boolean).join('\n');
    fence = fenceLeftOpen(text);
    if (text) blocks.push(fence ? `${text}\n${fence}` : text);
  }
  return blocks.join('\n\n');
}

function savepointMarkdown(id: string, byId: Savepoints): string {
  const savepoint = byId.get(id);
  const lines = savepoint ? describe(savepoint).join('\n\n').split('\n') : [id];
  return lines.map((line) => `> ${line}`.trimEnd()).join('\n');
}

function describe(savepoint: Savepoint): string[] {
  const { id, headline, context, body, lines } = savepoint;
  return [
    `**Savepoint ${id} (${inlineText(functionLabel(savepoint))}):** ${inlineText(headline)}`,
    context && `Context: ${inlineText(context)}`,
    body,
    lines.map(({ label, value }) => `- ${inlineText(label)}: ${inlineText(value)}`).join('\n'),
  ].flatMap((block) => block || []);
}

/** Disables the example tags that remain in the text, which could be read as real ones once they are pasted. */
function withoutSavepoints(markdown: string): string {
  return withoutTags(markdown).replace(CHECKPOINT_LABEL, '$1-');
}

function omission(text: string): string {
  return `*[${text}]*`;
}

/** The marker of a code block that the text does not close. One in a quote or a list ends with that by itself. */
function fenceLeftOpen(text: string): string | undefined {
  const last = findFences(`${text}\n\n.`).at(-1);
  return last && !isClosed(last) && last.end > text.length + 2 ? last.marker : undefined;
}
