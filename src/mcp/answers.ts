// What the tools say. Outside a quotation there are only ids, dates, counts and our own words.
import { hasWords } from '../archive/text/parts.js';
import type { Excerpt } from '../archive/types.js';
import { fairShare } from '../common/fair-share.js';
import { withoutLiveTags } from '../common/markdown-text.js';
import { compareText } from '../common/order.js';
import { counted, formatCount, paragraphs, UNFILED } from '../common/wording.js';
import { fittedBrief } from '../core/assistant/fitted-brief.js';
import { type Details, messageText, OWN_TAG } from '../core/details.js';
import type { SearchResult, SearchResults } from '../core/search.js';
import type { Snapshot } from '../core/snapshot.js';
import { readAsLine } from '../search/answer.js';
import { lastRevisionsIn } from '../trail/history/branch.js';
import { BACKLINK_LABELS, LINK_LABELS, ROLE_LABELS, statusReason } from '../trail/labels.js';
import { successorsOf } from '../trail/status.js';
import type { Project, Savepoint, Trail } from '../trail/types.js';
import { cut, QUOTE_NOTICE, quoted } from './quoting.js';

export const NO_SAVEPOINTS = 'There are no savepoints yet, so nothing has been recorded as decided.';

const MAX_LINKS = 10;
const MAX_PROJECTS = 100;
const EXCERPT_CHARACTERS = 5000;
/** For an excerpt that was asked to reach further, which may take several pages. */
const WIDE_EXCERPT_CHARACTERS = 30_000;

export function searchAnswer({ matches, closest, total, readAs, suggestions }: SearchResults, trail: Trail): string {
  if (trail.savepoints.length === 0) return NO_SAVEPOINTS;
  if (matches.length + closest.length === 0) {
    const advice = suggestions.map(({ query }) => quoted(query));
    return ['No savepoint matches. Try fewer or other words.', ...advice].join('\n');
  }
  const linesOf = ({ savepoint, found }: SearchResult) => {
    const elsewhere = found.find(({ text }) => text !== savepoint.headline && text !== savepoint.context);
    return [...summary(savepoint, trail, 200), ...(elsewhere ? [quoted(`Found in: ${cut(elsewhere.text, 160)}`)] : [])];
  };
  const count =
    total > matches.length
      ? `Cut to the best ${matches.length} of ${formatCount(total)} matches. Narrow the query, or raise the limit.`
      : `${counted(total, 'match', 'matches')}, best first.`;
  const reading = readAs.length > 0 ? [quoted(readAsLine(readAs))] : [];
  if (matches.length === 0)
    return paragraphs([['The closest savepoints, best first.', QUOTE_NOTICE, ...reading], ...closest.map(linesOf)]);
  const others = closest.length > 0 ? [['The closest, which do not match every word:'], ...closest.map(linesOf)] : [];
  return paragraphs([[count, QUOTE_NOTICE, ...reading], ...matches.map(linesOf), ...others]);
}

export function savepointAnswer({ savepoint, excerpt }: Details, trail: Trail, isWide: boolean): string {
  const { body, lines, keywords, confidence } = savepoint;
  const more = [
    body,
    ...lines.map(({ label, value }) => `${label} — ${value}`),
    keywords.length > 0 && `Keywords: ${keywords.join(', ')}`,
    confidence && `Confidence: ${confidence}`,
  ].filter(Boolean);
  return paragraphs([
    [QUOTE_NOTICE],
    [...summary(savepoint, trail, 1000), ...(more.length > 0 ? [quoted(cut(more.join('\n'), 3000))] : [])],
    linkLines(savepoint, trail),
    excerpt?.messages.some(({ parts }) => hasWords(parts))
      ? excerptLines(excerpt, savepoint, trail, isWide)
      : ['No text from around it is available.'],
  ]);
}

export function briefAnswer(snapshot: Snapshot, project: Project, asOf: string | undefined, bytes: number): string {
  return fittedBrief(snapshot, project, { asOf, bytes }, (brief) =>
    withoutLiveTags(`${QUOTE_NOTICE}\n\n${quoted(brief)}`),
  );
}

export function projectsAnswer({ projects }: Trail): string {
  if (projects.size === 0) return NO_SAVEPOINTS;
  const latest = ({ savepoints }: Project) => savepoints.findLast(({ timestamp }) => timestamp)?.timestamp ?? '';
  const rows = [...projects.values()]
    .sort((a, b) => compareText(latest(b), latest(a)))
    .slice(0, MAX_PROJECTS)
    .map((project) => {
      const when = latest(project) ? `, the latest on ${latest(project).slice(0, 10)}` : '';
      return quoted(`${cut(project.label, 100)}: ${counted(project.savepoints.length, 'savepoint')}${when}`);
    });
  const note =
    projects.size > rows.length ? [`Cut to the latest ${rows.length} of ${formatCount(projects.size)}.`] : [];
  return paragraphs([[QUOTE_NOTICE], rows, note]);
}

function summary(savepoint: Savepoint, trail: Trail, room: number): string[] {
  const { id, timestamp, headline, context, project } = savepoint;
  return [
    `Savepoint ${id}, ${timestamp?.slice(0, 10) ?? 'undated'}`,
    quoted(cut(headline, room)),
    ...(context ? [quoted(`Context: ${cut(context, room)}`)] : []),
    quoted(`Project: ${cut(project ?? UNFILED, 60)}`),
    ...statusLines(savepoint, trail),
  ];
}

/** Names each successor and, where one was replaced in turn, the end of its chain. */
function statusLines(savepoint: Savepoint, trail: Trail): string[] {
  if (savepoint.status === 'standing') return ['Status: standing. No later revision is recorded.'];
  if (savepoint.status === 'abandoned')
    return ['Status: abandoned. The conversation went another way. Do not act on it.'];
  const reason = statusReason(savepoint);
  if (reason) return [`Status: ${savepoint.status}. ${reason} Do not act on it.`];
  const successors = successorsOf(savepoint).flatMap(({ from }) => from ?? []);
  const by = successors.join(' and by ') || 'a savepoint that is not published';
  const status =
    savepoint.status === 'superseded'
      ? `Status: superseded by ${by}. Do not act on it.`
      : `Status: possibly-revised by ${by}. That is inferred, so check before you act on it.`;
  const ends = lastRevisionsIn(trail)(savepoint).flatMap(({ savepoint: last, isGuess }) => {
    const isSuccessor = successors.includes(last.id);
    const onward = isGuess
      ? `was possibly revised in turn, and the latest may be ${last.id}. That is inferred.`
      : `was revised in turn, and the latest is ${last.id}.`;
    return [
      ...(isSuccessor && successors.length > 1 ? [`One of them is ${last.id}.`] : []),
      ...(isSuccessor ? [] : [`${successors.length > 1 ? 'One' : 'That'} ${onward}`]),
      quoted(cut(last.headline, 200)),
      ...(last.status === 'standing' ? [] : [`That one is ${last.status} too.`]),
    ];
  });
  return [status, ...ends];
}

function linkLines({ links, backlinks }: Savepoint, trail: Trail): string[] {
  const all = [
    ...links.map(({ type, basis, to }) => ({ label: LINK_LABELS[type][basis], id: to })),
    ...backlinks.map(({ type, basis, from }) => ({ label: BACKLINK_LABELS[type][basis], id: from })),
  ];
  const lines = all.slice(0, MAX_LINKS).flatMap(({ label, id }) => {
    const other = trail.byId.get(id ?? '');
    if (!other) return [`${label} a savepoint that is not published`];
    const words = [other.headline, other.context].filter(Boolean).join(' — ');
    return [`${label} ${other.id} (${other.status})`, quoted(cut(words, 300))];
  });
  return all.length > MAX_LINKS ? [...lines, `Cut: ${all.length - MAX_LINKS} more links.`] : lines;
}

function excerptLines(
  { kind, messages, later }: Excerpt,
  savepoint: Savepoint,
  trail: Trail,
  isWide: boolean,
): string[] {
  const texts = messages.map(({ parts }) => messageText(parts ?? [], savepoint, trail));
  const room = fairShare(
    texts.map(({ length }) => length),
    isWide ? WIDE_EXCERPT_CHARACTERS : EXCERPT_CHARACTERS,
  );
  const lines = messages.flatMap(({ role }, index) => [
    `${ROLE_LABELS[role ?? 'note']}:`,
    quoted(aroundTheTag(texts[index] ?? '', room)),
  ]);
  const earlier = (messages[0]?.depth ?? 1) - 1;
  if (kind === 'passage' || earlier + later === 0) return lines;
  return [...lines, `Left out: ${earlier} earlier and ${later} later messages. Ask for more with before and after.`];
}

/** The reasoning usually comes just before the tag, so a long message keeps that part. */
function aroundTheTag(text: string, room: number): string {
  const start = Math.min(text.indexOf(OWN_TAG) - Math.floor(room * 0.8), text.length - room);
  return start > 0 ? `[cut] …${cut(text.slice(start).toWellFormed(), room)}` : cut(text, room);
}
