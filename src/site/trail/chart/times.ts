import { groupBy } from '../../../common/group.js';
import { ownHistory } from '../../../trail/history/record.js';
import type { Project, Savepoint, Trail } from '../../../trail/types.js';
import { DAY, SECOND } from './span.js';

export interface TimedSavepoint {
  savepoint: Savepoint;
  /** What a clock in the site's zone showed, as milliseconds, so that the axis can be drawn as if in UTC. */
  at: number | null;
}

/** Every savepoint's place on the time axis, oldest first and undated last. */
export function placeInTime(trail: Trail, timeZone: string): TimedSavepoint[] {
  const clock = clockIn(timeZone);
  const placed = [...trail.projects.values()].flatMap((project) => placeProject(project, clock));
  return placed.sort((a, b) => (a.at ?? Number.MAX_SAFE_INTEGER) - (b.at ?? Number.MAX_SAFE_INTEGER));
}

/** Savepoints that share a timestamp are spread over its day or its second, so that zooming in can separate them. */
function placeProject(project: Project, clock: (savepoint: Savepoint) => number): TimedSavepoint[] {
  return [...groupBy(ownHistory(project), ({ timestamp }) => timestamp)].flatMap(([timestamp, ties]) =>
    ties.map((savepoint, index) => {
      if (timestamp === null) return { savepoint, at: null };
      const offset = isDateAlone(timestamp) ? DAY * (index + 0.5) : SECOND * index;
      return { savepoint, at: clock(savepoint) + Math.floor(offset / ties.length) };
    }),
  );
}

function clockIn(timeZone: string): (savepoint: Savepoint) => number {
  const zone = timeZone === 'UTC' ? null : new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  return ({ timestamp, timestampIsZoneless }) => {
    const time = Date.parse(timestamp ?? '');
    if (!zone || timestampIsZoneless || isDateAlone(timestamp ?? '')) return time;
    const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)/.exec(zone.format(time)) ?? [];
    return time + (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60 * SECOND;
  };
}

export function isDateAlone(timestamp: string): boolean {
  return !timestamp.includes('T');
}
