import { groupBy } from '../common/group.js';
import { memoize } from '../common/memoize.js';
import { newestFirst } from '../common/order.js';
import type { Review } from '../core/review/review.js';
import type { Snapshot } from '../core/snapshot.js';
import { type BranchEnd, lastRevisionsIn, originsIn } from '../trail/history/branch.js';
import { ownHistory } from '../trail/history/record.js';
import { isOpenDrift } from '../trail/status.js';
import { type Topic, topicsOf } from '../trail/topics/topics.js';
import type { Project, Savepoint } from '../trail/types.js';
import { type Citations, citationsAmong } from './record/citations.js';
import { namedSavepoints } from './savepoint/names.js';
import { createDates, type Dates, monthOf } from './shared/dates.js';
import { createUrls, type Urls } from './urls.js';

/** Where and how the pages are served. */
export interface Hosting {
  /** The base and the mount together, with a slash at each end. */
  root: string;
  slash: '/' | '';
  /** Known only when `site` is set. */
  origin: string | undefined;
  mode: 'build' | 'serve' | 'astro-dev';
  /** The URLs of the owner's stylesheets. */
  stylesheets?: string[];
  /** Under `serve` on loopback, where only the owner can look. */
  review?: Review;
  /** Under `serve`, a token that changes with the site, so that open pages know to reload. */
  version?: string;
}

/** What every page has around its content. In a build, no source has a say in it. */
export interface Shell extends Hosting {
  urls: Urls;
  dates: Dates;
  title: string;
  description: string;
  /** `serve` is showing text that a build would not publish. */
  showsUnpublishedText: boolean;
  /** The HTML of each message that has been rendered, since several pages quote the same one. */
  renderedTexts: Map<string, Promise<string>>;
}

/** All that pages draw on. Whatever would make a page loop over the archive is worked out here, once. */
export interface Site extends Snapshot, Shell {
  /** Newest first. */
  timeline: Savepoint[];
  /** By `yyyy-mm` in UTC, newest first, then the undated. */
  months: Map<string, Savepoint[]>;
  /** The open drifts, and the records that are only proposed. Newest first. */
  open: Record<'drifts' | 'proposals', Savepoint[]>;
  /** False when all have the same function, which then says nothing in a list. */
  hasSeveralFunctions: boolean;
  projectOf(savepoint: Savepoint): Project;
  /** The largest first. */
  topicsOf(project: Project): Topic[];
  lastRevisionsOf(savepoint: Savepoint): BranchEnd[];
  originsOf(savepoint: Savepoint): BranchEnd[];
  /** Those of its project that came just before and just after it. */
  neighboursOf(savepoint: Savepoint): PreviousAndNext;
  indexInThread(savepoint: Savepoint): number;
  /** The savepoints that have another address than their id, by that name. */
  named: Map<string, Savepoint>;
  /** By the id of each decision record. */
  citations: Map<string, Citations>;
}

type PreviousAndNext = Partial<Record<'previous' | 'next', Savepoint | undefined>>;

const DEFAULT_DESCRIPTION = 'A trail of decisions, each marked at the moment it was made.';

export function createSite(snapshot: Snapshot, hosting: Hosting): Site {
  const { trail } = snapshot;
  const timeline = newestFirst(trail.savepoints);
  const neighbours = new Map([...trail.projects.values()].flatMap(neighboursIn));
  const inThread = indexesIn(trail.threads.values());

  return {
    ...snapshot,
    ...createShell(snapshot, hosting),
    timeline,
    named: namedSavepoints(trail.savepoints),
    citations: citationsAmong(trail.savepoints),
    months: groupBy(timeline, monthOf),
    open: { drifts: timeline.filter(isOpenDrift), proposals: timeline.filter(({ status }) => status === 'proposed') },
    hasSeveralFunctions: timeline.some((savepoint) => savepoint.function !== timeline[0]?.function),
    topicsOf: memoize(topicsOf),
    lastRevisionsOf: lastRevisionsIn(trail),
    originsOf: originsIn(trail),
    projectOf(savepoint) {
      const project = trail.projects.get(savepoint.project);
      if (!project) throw new Error(`${savepoint.id} is not on this trail.`);
      return project;
    },
    neighboursOf: (savepoint) => neighbours.get(savepoint) ?? {},
    indexInThread: (savepoint) => inThread.get(savepoint) ?? -1,
  };
}

export function createShell({ settings, archive }: Snapshot, hosting: Hosting): Shell {
  return {
    ...hosting,
    urls: createUrls(hosting.root, hosting.slash),
    dates: createDates(settings.timezone),
    title: settings.title,
    description: settings.description ?? DEFAULT_DESCRIPTION,
    showsUnpublishedText: settings.context === undefined && archive.excerpts.size > 0,
    renderedTexts: new Map(),
  };
}

function neighboursIn(project: Project): [Savepoint, PreviousAndNext][] {
  const own = ownHistory(project);
  return own.map((savepoint, index) => [savepoint, { previous: own[index - 1], next: own[index + 1] }]);
}

function indexesIn(groups: Iterable<{ savepoints: Savepoint[] }>): Map<Savepoint, number> {
  return new Map(
    [...groups].flatMap(({ savepoints }) => savepoints.map((savepoint, index) => [savepoint, index] as const)),
  );
}
