import type { LinkType } from '../archive/types.js';
import { addTo } from '../common/group.js';
import { Chains } from './chains.js';
import { inOneChat, plainestChoice, reasonFor } from './choose.js';
import { EarlierSubjects, type Match } from './matches.js';
import type { Subject } from './subject.js';
import type { Savepoint } from './types.js';

/**
 * Adds inferred links to the revisions and drifts of one project, which come in the order of events.
 * Each is judged by what came before it alone, so a later savepoint never changes an earlier link.
 */
export function inferLinks(subjects: Subject[]): void {
  const past = new Past();
  for (const subject of subjects) {
    const { kind, abandoned, family } = subject.savepoint;
    if (kind === 'checkpoint' || abandoned) continue;
    if (family === 'drift') linkToClosest(subject, 'drifts-from', past.subjects.matches(subject), past);
    if (family === 'revision') linkRevision(subject, past);
    past.add(subject);
  }
}

function linkRevision(subject: Subject, past: Past): void {
  const { savepoint } = subject;
  const matches = past.subjects.matches(subject);
  linkToClosest(subject, 'revises', matches, past);
  for (const revised of past.targets(savepoint, 'revises')) {
    for (const drift of past.openDriftFrom(revised)) {
      addLink(savepoint, drift.savepoint, 'answers', 'revises the decision that had drifted');
    }
  }
  linkToClosest(subject, 'answers', matches, past);
}

/** Only a drift can be answered, and a drift is never taken to be revised. */
function linkToClosest(subject: Subject, type: LinkType, matches: Match[], past: Past): void {
  const { savepoint } = subject;
  if (savepoint.links.some((link) => link.type === type)) return;
  const choice = plainestChoice(subject, matches, past.subjects.count, (earlier) => {
    const head = past.chains.headOf(earlier);
    const fits = (head.savepoint.family === 'drift') === (type === 'answers');
    return fits && mayLink(savepoint, head.savepoint) ? head : undefined;
  });
  if (choice) addLink(savepoint, choice.target.savepoint, type, reasonFor(subject, choice));
}

function addLink(from: Savepoint, to: Savepoint, type: LinkType, reason: string): void {
  if (mayLink(from, to)) from.links.push({ to: to.id, type, basis: 'inferred', reason });
}

/** What the author said of a pair is final. Without a date, only a conversation shows which came first. */
function mayLink(from: Savepoint, to: Savepoint): boolean {
  if (from.rejectedLinks.includes(to.id) || from.statedLinks.some((link) => link.to === to.id)) return false;
  if (from.timestamp !== null) return true;
  return to.timestamp === null && inOneChat(from, to) && (to.position?.depth ?? 0) <= (from.position?.depth ?? 0);
}

/** A project so far. A decision, its revisions and the drifts from it form a chain, headed by the last revision. */
class Past {
  readonly subjects = new EarlierSubjects();
  readonly #byId = new Map<string | null, Subject>();
  readonly chains = new Chains<Subject>();
  readonly #drifts = new Map<Subject, Subject[]>();
  readonly #settled = new Set<Subject>();

  add(subject: Subject): void {
    const { savepoint } = subject;
    for (const earlier of [...this.targets(savepoint, 'revises'), ...this.targets(savepoint, 'answers')]) {
      this.#settled.add(earlier);
      this.#drifts.delete(earlier);
      const isLoneDrift = earlier.savepoint.family === 'drift' && this.chains.headOf(earlier) === earlier;
      if (isLoneDrift || earlier.savepoint.family !== 'drift') this.chains.join(earlier, subject);
    }
    const [origin] = this.targets(savepoint, 'drifts-from');
    if (origin && savepoint.family === 'drift') {
      this.chains.join(subject, origin);
      addTo(this.#drifts, origin, subject);
    }
    this.#byId.set(savepoint.id, subject);
    this.subjects.add(subject, origin ?? this.targets(savepoint, 'revises')[0]);
  }

  targets({ links }: Savepoint, type: LinkType): Subject[] {
    return links.filter((link) => link.type === type).flatMap(({ to }) => this.#byId.get(to) ?? []);
  }

  openDriftFrom(decision: Subject): Subject[] {
    return this.#drifts.get(decision)?.filter((drift) => !this.#settled.has(drift)) ?? [];
  }
}
