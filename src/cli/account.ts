// A savepoint with its status, links and the text around it, as `search` and `show` print it.
import type { Excerpt, Part, PublishedMessage } from '../archive/types.js';
import { counted } from '../common/wording.js';
import { savepointData } from '../core/data.js';
import { BACKLINK_LABELS, LINK_LABELS, ROLE_LABELS, STATUS_LABELS } from '../trail/labels.js';
import { successorOf } from '../trail/status.js';
import type { Savepoint, Trail } from '../trail/types.js';

/** The public shape, with more keys. */
export function accountData(savepoint: Savepoint, excerpt: Excerpt | undefined, trail: Trail) {
  const messages = excerpt?.messages.map(({ role, time, depth, parts }) => ({
    role,
    time,
    depth,
    text: textOf(parts ?? [], savepoint, trail),
  }));
  return {
    ...savepointData(savepoint),
    backlinks: savepoint.backlinks,
    excerpt: excerpt ? { kind: excerpt.kind, messages, later: excerpt.later } : null,
  };
}

export function statusLine(savepoint: Savepoint, trail: Trail): string {
  const label = STATUS_LABELS[savepoint.status];
  const successor = savepoint.status === 'abandoned' ? undefined : successorOf(savepoint);
  return successor ? `${label} by ${nameOf(successor.from, trail)}` : label;
}

export function linkLines({ links, backlinks }: Savepoint, trail: Trail): string[] {
  return [
    ...links.map((link) => ({ ...link, labels: LINK_LABELS, id: link.to })),
    ...backlinks.map((link) => ({ ...link, labels: BACKLINK_LABELS, id: link.from })),
  ].map(({ labels, type, basis, reason, id }) => `${labels[type][basis]} ${nameOf(id, trail)} (${basis}: ${reason})`);
}

export function excerptBlocks({ kind, messages, later }: Excerpt, savepoint: Savepoint, trail: Trail): string[] {
  const block = ({ role, parts }: PublishedMessage) =>
    `${ROLE_LABELS[role ?? 'note']}:\n${indented(textOf(parts ?? [], savepoint, trail))}`;
  if (kind === 'passage') return messages.map(block);
  const omitted = (count: number, what: string) => (count > 0 ? [`[${counted(count, what)} left out]`] : []);
  const blocks = messages.flatMap((message, index) => [
    ...omitted(message.depth - (messages[index - 1]?.depth ?? 0) - 1, index === 0 ? 'earlier message' : 'message'),
    block(message),
  ]);
  return [...blocks, ...omitted(later, 'later message')];
}

export function indented(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

function textOf(parts: Part[], own: Savepoint, trail: Trail): string {
  const pieces = parts.map((part) => {
    if ('text' in part) return part.text.replace(/^\s*\n/, '').trimEnd();
    if ('gap' in part) return '[Text left out]';
    return part.savepoint === own.id ? '[This savepoint]' : `[Savepoint ${nameOf(part.savepoint, trail)}]`;
  });
  return pieces.filter(Boolean).join('\n\n');
}

function nameOf(id: string | null, trail: Trail): string {
  const savepoint = trail.byId.get(id ?? '');
  return savepoint ? `${savepoint.id}: ${savepoint.headline}` : 'an unpublished savepoint';
}
