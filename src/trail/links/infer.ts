import type { LinkType } from '../../archive/settings.js';
import { DisjointSets } from '../../common/disjoint-sets.js';
import { addTo } from '../../common/group.js';
import { memoize } from '../../common/memoize.js';
import type { Subject } from '../similarity/subject.js';
import type { WordReader } from '../similarity/words.js';
import { hasLink } from '../status.js';
import type { Savepoint } from '../types.js';
import { EarlierSubjects, type LinkCandidate } from './candidates.js';
import { bestTarget, inOneChat, reasonFor } from './choose.js';
import { isReplaced, replacementIn } from './replacement.js';
import { isHigher, type Version, versionOf } from './versions.js';

/**
 * Adds inferred links to the savepoints of one project, which come in the order of events.
 * Each is judged by what came before it alone, so a later savepoint never changes an earlier link.
 */
export function inferLinks(subjects: Subject[], wordsOf: WordReader): void {
  const past = new Past(wordsOf);
  for (const subject of subjects) {
    const { kind, abandoned, family } = subject.savepoint;
    if (kind === 'checkpoint' || abandoned) continue;
    if (family === 'drift') linkToClosest(subject, 'drifts-from', past.subjects.candidatesFor(subject), past);
    else linkRevision(subject, past);
    past.add(subject);
  }
}

function linkRevision(subject: Subject, past: Past): void {
  const { savepoint } = subject;
  const isRevision = savepoint.family === 'revision';
  const candidates = isRevision ? past.subjects.candidatesFor(subject) : [];
  const proposed = past.find(savepoint.proposedTarget)?.savepoint;
  if (proposed && !hasLink(savepoint, 'revises') && !isSettledByAuthor(savepoint, proposed))
    savepoint.links.push({
      to: proposed.id,
      type: 'revises',
      basis: 'inferred',
      reason: 'proposed by a model that read the chat',
    });
  linkVersion(subject, past);
  if (isRevision) linkToClosest(subject, 'revises', candidates, past);
  else linkReplacement(subject, past);
  if (!isRevision && !savepoint.links.some(({ basis }) => basis === 'inferred')) return;

  for (const revised of past.targets(savepoint, 'revises')) {
    for (const drift of past.openDriftFrom(revised)) {
      addLink(savepoint, drift.savepoint, 'answers', 'revises the decision that had drifted');
    }
  }
  if (isRevision) linkToClosest(subject, 'answers', candidates, past);
}

/** Version numbers say which savepoint came first, so neither needs a date. */
function linkVersion({ savepoint }: Subject, past: Past): void {
  const version = past.versionOf(savepoint);
  if (!version?.written || hasLink(savepoint, 'revises')) return;
  const earlier = past.byVersionedName.get(version.of);
  if (!earlier || !isHigher(version, earlier.version)) return;
  const { savepoint: target } = past.chains.headOf(earlier.subject);
  if (isSettledByAuthor(savepoint, target)) return;
  const reason = `repeats ${target === earlier.subject.savepoint ? 'its' : 'an earlier'} headline as ${version.written}`;
  savepoint.links.push({ to: target.id, type: 'revises', basis: 'inferred', reason });
}

/** For a savepoint that says "instead of" and is not marked as a revision. It must name its target, not just its chain. */
function linkReplacement(subject: Subject, past: Past): void {
  const { savepoint } = subject;
  const replacement = replacementIn(savepoint, past.wordsOf);
  if (!replacement || hasLink(savepoint, 'revises')) return;
  const choice = bestTarget(subject, past.subjects.candidatesFor(subject), past.subjects.count, (earlier) => {
    const stands = past.chains.headOf(earlier) === earlier && earlier.savepoint.family !== 'drift';
    return stands && mayLink(savepoint, earlier.savepoint) && isReplaced(earlier, subject, past.wordsOf)
      ? earlier
      : undefined;
  });
  if (choice)
    addLink(
      savepoint,
      choice.target.savepoint,
      'revises',
      `says “${replacement.phrase}”, and ${reasonFor(subject, choice)}`,
    );
}

/** Only a drift can be answered, and a drift is never taken to be revised. */
function linkToClosest(subject: Subject, type: LinkType, candidates: LinkCandidate[], past: Past): void {
  const { savepoint } = subject;
  if (hasLink(savepoint, type)) return;
  const choice = bestTarget(subject, candidates, past.subjects.count, (earlier) => {
    const head = past.chains.headOf(earlier);
    const fits = (head.savepoint.family === 'drift') === (type === 'answers');
    return fits && mayLink(savepoint, head.savepoint) ? head : undefined;
  });
  if (choice) addLink(savepoint, choice.target.savepoint, type, reasonFor(subject, choice));
}

function addLink(from: Savepoint, to: Savepoint, type: LinkType, reason: string): void {
  if (mayLink(from, to)) from.links.push({ to: to.id, type, basis: 'inferred', reason });
}

/** What the author said of a pair is final. */
function isSettledByAuthor(from: Savepoint, to: Savepoint): boolean {
  return from.rejectedLinks.includes(to.id) || from.statedLinks.some((link) => link.to === to.id);
}

/** Without a date, only a conversation shows which came first. */
function mayLink(from: Savepoint, to: Savepoint): boolean {
  if (isSettledByAuthor(from, to)) return false;
  if (from.timestamp !== null) return true;
  return to.timestamp === null && inOneChat(from, to) && (to.position?.depth ?? 0) <= (from.position?.depth ?? 0);
}

/** A project so far. A decision, its revisions and the drifts from it form a chain, headed by the last revision. */
class Past {
  readonly subjects = new EarlierSubjects();
  readonly #byId = new Map<string | null, Subject>();
  readonly chains = new DisjointSets<Subject>();
  readonly byVersionedName = new Map<string, { subject: Subject; version: Version }>();
  readonly #drifts = new Map<Subject, Subject[]>();
  readonly #settled = new Set<Subject>();
  readonly versionOf = memoize((savepoint: Savepoint) => versionOf(savepoint, this.wordsOf));
  readonly wordsOf: WordReader;

  constructor(wordsOf: WordReader) {
    this.wordsOf = wordsOf;
  }

  add(subject: Subject): void {
    const { savepoint } = subject;
    for (const earlier of [...this.targets(savepoint, 'revises'), ...this.targets(savepoint, 'answers')]) {
      this.#settled.add(earlier);
      this.#drifts.delete(earlier);
      if (earlier.savepoint.family !== 'drift' || this.chains.headOf(earlier) === earlier)
        this.chains.join(earlier, subject);
    }
    const [origin] = this.targets(savepoint, 'drifts-from');
    if (origin && savepoint.family === 'drift') {
      this.chains.join(subject, origin);
      addTo(this.#drifts, origin, subject);
    }
    this.#byId.set(savepoint.id, subject);
    this.#noteVersion(subject);
    this.subjects.add(subject, origin ?? this.targets(savepoint, 'revises')[0]);
  }

  #noteVersion(subject: Subject): void {
    const version = this.versionOf(subject.savepoint);
    if (!version || subject.savepoint.family === 'drift') return;
    const highest = this.byVersionedName.get(version.of)?.version;
    if (!highest || !isHigher(highest, version)) this.byVersionedName.set(version.of, { subject, version });
  }

  find(id: string | null): Subject | undefined {
    return this.#byId.get(id);
  }

  targets({ links }: Savepoint, type: LinkType): Subject[] {
    return links.filter((link) => link.type === type).flatMap(({ to }) => this.#byId.get(to) ?? []);
  }

  openDriftFrom(decision: Subject): Subject[] {
    return this.#drifts.get(decision)?.filter((drift) => !this.#settled.has(drift)) ?? [];
  }
}
