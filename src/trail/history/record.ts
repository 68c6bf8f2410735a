import type { Project, Savepoint } from '../types.js';

const HISTORY_FIELDS = [
  'id',
  'kind',
  'project',
  'number',
  'headline',
  'headlineIsInferred',
  'context',
  'body',
  'lines',
  'timestamp',
  'timestampFrom',
  'orderedAt',
  'function',
  'family',
  'importance',
  'confidence',
  'abandoned',
  'recordStatus',
  'links',
  'replacedByUnpublished',
] as const;

/** What a brief needs of a savepoint. It has no status, because that depends on the day that is asked about. */
export type HistoryItem = Pick<Savepoint, (typeof HISTORY_FIELDS)[number]>;

/** What a brief needs of a project. Every `Project` is one. */
export interface ProjectRecord extends Pick<Project, 'name' | 'label' | 'slug'> {
  history: HistoryItem[];
}

/** A project as plain data with no paths, from which a browser can write the brief for any savepoint. */
export function projectRecord({ name, label, slug, history }: Project): ProjectRecord {
  return { name, label, slug, history: history.map(historyItemOf) };
}

/** A project's own savepoints in the order of events, without those of other projects that link to them. */
export function ownHistory({ name, history }: Pick<Project, 'name' | 'history'>): Savepoint[] {
  return history.filter(({ project }) => project === name);
}

function historyItemOf(savepoint: Savepoint): HistoryItem {
  return Object.fromEntries(HISTORY_FIELDS.map((field) => [field, savepoint[field]])) as HistoryItem;
}
