// A savepoint with its status, links and the text around it, as `show` prints it.
import type { Excerpt, PublishedMessage } from '../../archive/types.js';
import { titleOf } from '../../common/record-number.js';
import { counted, UNFILED } from '../../common/wording.js';
import { type Details, idAndHeadline, messageText } from '../../core/details.js';
import { placeOf } from '../../reports/findings.js';
import { BACKLINK_LABELS, LINK_LABELS, ROLE_LABELS, STATUS_LABELS, statusReason } from '../../trail/labels.js';
import { relatedTo } from '../../trail/similarity/related.js';
import { successorsOf } from '../../trail/status.js';
import type { Savepoint, Trail } from '../../trail/types.js';

export function detailsAsText({ savepoint, excerpt }: Details, trail: Trail): string {
  const { context, body, lines } = savepoint;
  const links = linkLines(savepoint, trail);
  const related = relatedTo(savepoint, trail).map(
    ({ savepoint: { id }, reason }) => `${idAndHeadline(id, trail)} (${reason})`,
  );
  const blocks = [
    [titleOf(savepoint), context].filter(Boolean).join('\n'),
    body,
    lines.map(({ label, value }) => `${label}: ${value}`).join('\n'),
    fieldLines(savepoint, trail).join('\n'),
    links.length > 0 && `Links:\n${indented(links.join('\n'))}`,
    related.length > 0 && `Related:\n${indented(related.join('\n'))}`,
    ...(excerpt ? excerptBlocks(excerpt, savepoint, trail) : []),
  ];
  return blocks.filter(Boolean).join('\n\n');
}

function fieldLines(savepoint: Savepoint, trail: Trail): string[] {
  const { timestamp, timestampFrom, project, projectFrom } = savepoint;
  const inferred = (value: string, from: string | null) => (from === 'tag' ? value : `${value} (inferred)`);
  const fields = [
    ['Id', savepoint.id],
    ['Name', savepoint.name],
    ['Status', statusLine(savepoint, trail)],
    ['Date', timestamp ? inferred(timestamp, timestampFrom) : 'Undated'],
    ['Project', project ? inferred(project, projectFrom) : UNFILED],
    ['Category', savepoint.category],
    ['Function', savepoint.function],
    ['Keywords', savepoint.keywords.join(', ')],
    ['Importance', savepoint.importance],
    ['Confidence', savepoint.confidence],
    ['Influence', savepoint.influence],
    ...Object.entries(savepoint.extra),
    ...savepoint.sources.map((source) => ['Source', placeOf(source)]),
  ];
  return fields.filter(([, value]) => value).map(([label, value]) => `${`${label}:`.padEnd(11)} ${value}`);
}

export function statusLine(savepoint: Savepoint, trail: Trail): string {
  const label = STATUS_LABELS[savepoint.status];
  const successors = statusReason(savepoint) ? [] : successorsOf(savepoint);
  const named = successors.map(({ from }) => idAndHeadline(from, trail));
  return named.length > 0 ? `${label} by ${named.join(' and by ')}` : label;
}

function linkLines({ links, backlinks }: Savepoint, trail: Trail): string[] {
  return [
    ...links.map((link) => ({ ...link, labels: LINK_LABELS, id: link.to })),
    ...backlinks.map((link) => ({ ...link, labels: BACKLINK_LABELS, id: link.from })),
  ].map(
    ({ labels, type, basis, reason, id }) => `${labels[type][basis]} ${idAndHeadline(id, trail)} (${basis}: ${reason})`,
  );
}

function excerptBlocks({ kind, messages, later }: Excerpt, savepoint: Savepoint, trail: Trail): string[] {
  const block = ({ role, parts }: PublishedMessage) =>
    `${ROLE_LABELS[role ?? 'note']}:\n${indented(messageText(parts ?? [], savepoint, trail))}`;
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
