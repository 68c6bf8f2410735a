import { groupBy } from '../../../common/group.js';
import { counted } from '../../../common/wording.js';
import type { Point } from './points.js';

export interface Lane {
  /** An opened project is a `heading` with no marks, over its `thread` lanes and the `rest`. */
  kind: 'project' | 'heading' | 'thread' | 'rest';
  label: string;
  project: string;
  /** Oldest first, undated last. */
  points: Point[];
  count: number;
  hasThreads: boolean;
}

/** A project may have thousands of threads, and nobody could read a lane for each. */
const MAX_THREADS = 24;

export function lanesOf(shown: Point[], labels: Map<string, string>, open: string[], selected?: Point): Lane[] {
  const byProject = groupBy(shown, ({ project }) => project);
  return [...labels].flatMap(([project, label]): Lane[] => {
    const points = byProject.get(project);
    if (!points) return [];
    const lane = { ...laneOf('project', label, points), hasThreads: points.some(({ thread }) => thread) };
    if (!lane.hasThreads || !open.includes(project)) return [lane];
    return [{ ...lane, kind: 'heading', points: [] }, ...threadLanes(points, selected)];
  });
}

/** The longest threads and the selected one, in the order that they began. */
function threadLanes(points: Point[], selected: Point | undefined): Lane[] {
  const threads = [...groupBy(points, ({ thread }) => thread)].flatMap(([thread, members]) =>
    thread ? [{ thread, members }] : [],
  );
  const longest = threads.toSorted((a, b) => b.members.length - a.members.length).slice(0, MAX_THREADS);
  const drawn = threads.filter((entry) => longest.includes(entry) || entry.thread === selected?.thread);
  const lanes = drawn.map(({ thread, members }) => laneOf('thread', thread.label, members));

  const hasLane = new Set(drawn.map(({ thread }) => thread));
  const shorter = points.filter(({ thread }) => thread && !hasLane.has(thread));
  const loose = points.filter(({ thread }) => !thread);
  const rest = [
    laneOf('rest', counted(threads.length - drawn.length, 'more thread'), shorter),
    laneOf('rest', 'In no thread', loose),
  ];
  return [...lanes, ...rest.filter(({ count }) => count > 0)];
}

function laneOf(kind: Lane['kind'], label: string, points: Point[]): Lane {
  return { kind, label, project: points[0]?.project ?? '', points, count: points.length, hasThreads: false };
}
