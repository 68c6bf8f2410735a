// What an owner can change, from a command or from the review page, and what each does to the configuration.
import { z } from 'zod';
import { Names } from '../../archive/names.js';
import { EDITABLE_FIELDS, type Edit, LINK_TYPES } from '../../archive/types.js';
import { UsageError } from '../../common/errors.js';
import { didYouMean } from '../../common/nearest.js';
import type { Config } from '../../config/schema.js';
import type { Savepoint } from '../../trail/types.js';
import type { Snapshot } from '../snapshot.js';
import { ruleForPlace } from './filing.js';

const ids = z.array(z.string()).min(1);

export const changeSchema = z.discriminatedUnion('action', [
  z.object({ action: z.enum(['hide', 'dismiss', 'keep', 'unthread', 'rethread']), ids }),
  z.object({ action: z.literal('edit'), ids, fields: z.record(z.string(), z.string()) }),
  z.object({ action: z.literal('file'), ids, project: z.string().trim().min(1), withLater: z.boolean().optional() }),
  z.object({
    action: z.literal('link'),
    ids: z.tuple([z.string(), z.string()]),
    type: z.enum([...LINK_TYPES, 'none']),
  }),
]);

export type Change = z.infer<typeof changeSchema>;

/**
 * The keys that a change gives new values.
 * @param savepoints Those that the change names, in its order.
 */
export function changedKeys(
  change: Change,
  savepoints: Savepoint[],
  config: Config,
  { trail, settings: { root } }: Snapshot,
): Config {
  const ids = savepoints.map(({ id }) => id);
  const names = new Names([...new Set([...trail.savepoints, ...savepoints])]);
  const isNamed = (name = '') => names.all(name).some((named) => savepoints.includes(named));
  const without = (list: string[] = []) => list.filter((name) => !isNamed(name));
  const adding = (list: string[] = []) => [...new Set([...list, ...ids])];

  switch (change.action) {
    case 'hide':
      return { hide: adding(config.hide), keep: without(config.keep) };
    case 'dismiss':
      return { dismissed: adding(config.dismissed) };
    case 'keep': {
      // A name or a short id can fit two savepoints, and the other one must stay hidden.
      const others = (config.hide ?? [])
        .filter(isNamed)
        .flatMap((name) => names.all(name))
        .filter((named) => !savepoints.includes(named));
      const hide = [...new Set([...without(config.hide), ...others.map(({ id }) => id)])];
      return { keep: adding(config.keep), hide, dismissed: without(config.dismissed) };
    }
    case 'edit':
      return {
        edits: savepoints.reduce((edits, each) => withEdit(edits, each, names, change.fields), config.edits ?? {}),
      };
    case 'file': {
      const { project } = change;
      const others = config.projects?.assign?.filter(({ id }) => !isNamed(id)) ?? [];
      const wider = change.withLater && ruleForPlace(savepoints, project, trail, root);
      // The first rule that matches wins, and a folder's must take no savepoint from another.
      const assign = wider ? [...others, wider] : [...ids.map((id) => ({ project, id })), ...others];
      return { projects: { ...config.projects, assign } };
    }
    case 'link': {
      const [from = '', to = ''] = ids;
      const others = config.links?.filter((link) => !(isNamed(link.from) && isNamed(link.to))) ?? [];
      return { links: [...others, { from, to, type: change.type }] };
    }
    case 'unthread':
      return { unthreaded: adding(config.unthreaded) };
    case 'rethread':
      return { unthreaded: without(config.unthreaded) };
  }
}

/** An empty value removes an override. An earlier edit under another name for the savepoint moves to its id. */
function withEdit(
  edits: Record<string, Edit>,
  savepoint: Savepoint,
  names: Names<Savepoint>,
  fields: Record<string, string>,
) {
  checkEditable(fields);
  const isOwn = ([name]: [string, Edit]) => names.certain(name).includes(savepoint);
  const earlier = Object.entries(edits).filter(isOwn);
  const merged: Edit = Object.assign({}, ...earlier.map(([, edit]) => edit), valuesOf(fields));
  const edit = Object.fromEntries(Object.entries(merged).filter(([, value]) => value?.length));
  const others = Object.fromEntries(Object.entries(edits).filter((entry) => !isOwn(entry)));
  return Object.keys(edit).length > 0 ? { ...others, [savepoint.id]: edit } : others;
}

export function checkEditable(fields: Record<string, string>): void {
  const unknown = Object.keys(fields).find((field) => !EDITABLE_FIELDS.some((known) => known === field));
  if (!unknown) return;
  throw new UsageError(
    `"${unknown}" is not a field that can be edited.${didYouMean(unknown, [...EDITABLE_FIELDS])}`,
    `They are ${EDITABLE_FIELDS.join(', ')}.`,
  );
}

function valuesOf(fields: Record<string, string>): Edit {
  const split = (list: string) => list.split(',').flatMap((keyword) => keyword.trim() || []);
  return Object.fromEntries(
    Object.entries(fields).map(([field, value]) => [field, field === 'keywords' ? split(value) : value.trim()]),
  );
}
