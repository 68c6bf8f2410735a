import { withoutEmphasis } from '../../../plugins/remark-savepoint/syntax.js';
import { code, inlineText } from '../../common/markdown-text.js';
import { titleOf } from '../../common/record-number.js';
import { shortened, spaced } from '../../common/wording.js';
import { countsOf, isUnproven } from '../../trail/checkpoints/counts.js';
import { absentFacets, unknownLines } from '../../trail/checkpoints/facets.js';
import type { SavepointAsOf } from '../../trail/history/as-of.js';
import type { Standing } from '../../trail/history/standing.js';
import { successorOf, successorsOf } from '../../trail/status.js';
import type { Link } from '../../trail/types.js';
import { plainWords } from './plain.js';

export interface Item {
  savepoint?: SavepointAsOf;
  /** One line. It never starts with users' text, which could then pass for a checkpoint's `Revision:` line. */
  summary: string;
  /** Lines that follow the summary when they fit. */
  details: string;
}

export interface BriefSection {
  title: string;
  /** Under a limit, sections are filled in this order, and equal ones together. */
  priority: number;
  /** True when its savepoints still bear on the work, so that a brief must name them however short it is. */
  stands: boolean;
  items: Item[];
}

const MAX_BODY_LENGTH = 600;
const MAX_QUOTE_LENGTH = 100;

/** The facts of a brief, in the order that they are read. */
export function briefSections(standing: Standing): BriefSection[] {
  const itemsOf = (savepoints: SavepointAsOf[]) => savepoints.map((savepoint) => savepointItem(savepoint, standing));
  const checkpoint = standing.checkpoint ? [checkpointItem(standing.checkpoint)] : [];
  const unknown = gaps(standing).map((gap) => ({ summary: `- ${gap}`, details: '' }));
  return [
    { title: 'Latest checkpoint', priority: 1, stands: true, items: checkpoint },
    { title: 'Decisions that stand', priority: 2, stands: true, items: itemsOf(standing.decisions) },
    { title: 'Open drift', priority: 2, stands: true, items: itemsOf(standing.openDrift) },
    { title: 'Provisional decisions', priority: 2, stands: true, items: itemsOf(standing.provisional) },
    { title: 'Possibly revised (inferred)', priority: 3, stands: true, items: itemsOf(standing.possiblyRevised) },
    { title: 'Replaced', priority: 5, stands: false, items: itemsOf(standing.replaced) },
    { title: 'Also recorded', priority: 5, stands: false, items: itemsOf(standing.alsoRecorded) },
    { title: 'Unknown', priority: 4, stands: false, items: unknown },
  ];
}

function checkpointItem(savepoint: SavepointAsOf): Item {
  const rows = savepoint.lines.map(({ label, value }) => `\n| ${inlineText(label)} | ${inlineText(value)} |`);
  return { savepoint, summary: named(savepoint), details: `\n\n| Line | Value |\n| --- | --- |${rows.join('')}` };
}

function savepointItem(savepoint: SavepointAsOf, standing: Standing): Item {
  const { context, body, links, backlinks, status } = savepoint;
  const notes = [];
  if (status !== 'superseded' && status !== 'deprecated') {
    if (context) notes.push(`Context: ${inlineText(context.includes('**') ? withoutEmphasis(context) : context)}`);
    if (body) notes.push(`Detail: ${inlineText(shortened(plainWords(body), MAX_BODY_LENGTH))}`);
  }
  for (const link of links.filter(({ type }) => type === 'drifts-from')) {
    notes.push(related('Drifts from', link.to, link, standing));
  }
  for (const link of backlinks.filter(({ type }) => type === 'answers')) {
    notes.push(related('Answered by', link.from, link, standing));
  }
  // The successor belongs to the summary: without it, a replaced decision would read as one that stands.
  const verb = successorOf(savepoint)?.basis === 'stated' ? 'Replaced by' : 'Possibly revised by';
  const successors = successorsOf(savepoint).map((link) => `\n  - ${related(verb, link.from, link, standing)}`);
  return {
    savepoint,
    summary: `- ${named(savepoint)}${successors.join('')}`,
    details: notes.map((note) => `\n  - ${note}`).join(''),
  };
}

function named(savepoint: SavepointAsOf): string {
  const remarks = remarksOn(savepoint).join(', ');
  return `${code(savepoint.id)} ${inlineText(titleOf(savepoint))}${remarks && ` (${remarks})`}`;
}

function remarksOn({
  headlineIsInferred,
  kind,
  family,
  function: role,
  importance,
  timestamp,
  timestampFrom,
  status,
}: SavepointAsOf): string[] {
  const remarks = [];
  if (kind === 'checkpoint') remarks.push('checkpoint');
  if (status === 'deprecated') remarks.push(status);
  if (headlineIsInferred) remarks.push('headline inferred');
  if (role && family !== 'declaration' && family !== 'revision') remarks.push(inlineText(spaced(role)));
  if (importance && !/^medium$/i.test(importance)) remarks.push(`importance ${inlineText(importance)}`);
  // Otherwise the id begins with the date.
  if (timestamp && timestampFrom !== 'tag') remarks.push(`dated ${timestamp.slice(0, 10)} from its ${timestampFrom}`);
  return remarks;
}

function related(verb: string, id: string | null, { basis, reason }: Omit<Link, 'to'>, { byId }: Standing): string {
  if (id === null) return `${verb} an unpublished savepoint, of unknown date`;
  const headline = byId.get(id)?.headline;
  const quote = headline ? ` ${inlineText(shortened(headline, MAX_QUOTE_LENGTH))}` : '';
  return `${verb} ${code(id)}${quote}${basis === 'inferred' ? ` (inferred: ${inlineText(reason)})` : ''}`;
}

function gaps({ unknown, checkpoint }: Standing): string[] {
  const show = code('savepoint-trail show ID');
  const listing = (savepoints: SavepointAsOf[], gap: string, recovery: string) =>
    savepoints.length === 0 ? [] : [`${gap}: ${savepoints.map(({ id }) => code(id)).join(', ')}. ${recovery}`];
  const unplaced = `Savepoints left out because they have no date: ${unknown.unplaced}. The present brief has them.`;
  return [
    ...(checkpoint ? checkpointGaps(checkpoint) : []),
    ...listing(unknown.withoutContext, 'No context is recorded for', `${show} prints the text around each.`),
    ...listing(unknown.withoutTarget, 'What these revise is not recorded', `Look in their sources, with ${show}.`),
    ...listing(unknown.undated, 'These have no date, so may be older or newer', `${show} names the source of each.`),
    ...(unknown.unplaced > 0 ? [unplaced] : []),
  ];
}

function checkpointGaps({ id, lines }: SavepointAsOf): string[] {
  const absent = absentFacets(lines);
  const found = [
    ...unknownLines(lines).map(({ label, value }) => `The checkpoint says "${inlineText(`${label}: ${value}`)}"`),
    ...countsOf(lines)
      .filter(isUnproven)
      .map(({ label }) => `The checkpoint's "${inlineText(label)}" does not match the incidents that it lists.`),
    ...(absent.length > 0 ? [`The checkpoint leaves out: ${absent.join(', ')}.`] : []),
  ];
  const recovery = `The story that led up to it may settle these: ${code(`savepoint-trail show ${id}`)}.`;
  return found.length === 0 ? [] : [...found, recovery];
}
