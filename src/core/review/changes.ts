// What an owner can change, from a command or from the review page, and what each does to the configuration.
import { z } from 'zod';
import { readTimestamp } from '../../../plugins/remark-savepoint/syntax.js';
import { Names } from '../../archive/names.js';
import { EDITABLE_FIELDS, type Edit, LINK_TYPES, REMOVABLE_FIELDS } from '../../archive/settings.js';
import { UsageError } from '../../common/errors.js';
import { didYouMean } from '../../common/nearest.js';
import type { Config } from '../../config/schema.js';
import type { Savepoint } from '../../trail/types.js';
import type { Snapshot } from '../snapshot.js';
import { ruleForPlace } from './filing.js';

const ids = z.array(z.string()).min(1);
/** An empty value takes an override back, and null removes the field. */
const fieldsSchema = z.record(z.string(), z.string().nullable());

export type Fields = z.infer<typeof fieldsSchema>;

export const changeSchema = z.discriminatedUnion('action', [
  z.object({ action: z.enum(['hide', 'dismiss', 'keep', 'unthread', 'rethread']), ids }),
  z.object({ action: z.literal('edit'), ids, fields: fieldsSchema, isByModel: z.boolean().optional() }),
  /** Settles a conflict in one field, by the mark of the value that is to stand. */
  z.object({ action: z.literal('choose'), ids, field: z.string(), mark: z.string() }),
  z.object({ action: z.literal('file'), ids, project: z.string().trim(), withLater: z.boolean().optional() }),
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
  { trail, settings: { root, hide } }: Snapshot,
): Config {
  const ids = savepoints.map(({ id }) => id);
  const names = new Names([...new Set([...trail.savepoints, ...savepoints])]);
  const isNamed = (name = '') => names.all(name).some((named) => savepoints.includes(named));
  const without = (list: string[] = []) => list.filter((name) => !isNamed(name));
  const adding = (list: string[] = []) => [...new Set([...list, ...ids])];
  const editing = (some: Savepoint[], changed: (edit: Edit) => Edit) =>
    some.reduce((edits, each) => withEdit(edits, each, names, changed), config.edits ?? {});

  switch (change.action) {
    case 'hide': {
      const hidden = [...savepoints, ...hide.flatMap((name) => names.all(name))];
      const namesakes = trail.savepoints.filter((one) => ids.includes(one.namesakeOf ?? '') && !hidden.includes(one));
      return {
        hide: adding(config.hide),
        keep: [...new Set([...without(config.keep), ...namesakes.map(({ id }) => id)])],
      };
    }
    case 'dismiss':
      return { dismissed: adding(config.dismissed) };
    case 'keep': {
      // A name or a short id can fit two savepoints, and the other one must stay hidden.
      const others = (config.hide ?? [])
        .filter(isNamed)
        .flatMap((name) => names.all(name))
        .filter((named) => !savepoints.includes(named));
      const stillHidden = [...new Set([...without(config.hide), ...others.map(({ id }) => id)])];
      return { keep: adding(config.keep), hide: stillHidden, dismissed: without(config.dismissed) };
    }
    case 'edit': {
      const credit = 'context' in change.fields && { contextBy: change.isByModel ? ('model' as const) : undefined };
      return { edits: editing(savepoints, (edit) => ({ ...edit, ...valuesOf(change.fields), ...credit })) };
    }
    case 'choose':
      return {
        edits: editing(savepoints, (edit) => ({ ...edit, copies: { ...edit.copies, [change.field]: change.mark } })),
      };
    case 'file': {
      const { project } = change;
      // No rule overrides the project that a tag or an edit gives, so only an edit moves those.
      const named = savepoints.filter(({ projectFrom }) => projectFrom === 'tag');
      const edits = editing(named, (edit) => ({ ...edit, project }));
      const unnamed = savepoints.filter((one) => !named.includes(one));
      if (unnamed.length === 0) return { edits };
      const others = config.projects?.assign?.filter(({ id }) => !isNamed(id)) ?? [];
      const wider = change.withLater && ruleForPlace(unnamed, project, trail, root);
      // The first rule that matches wins, and a folder's must take no savepoint from another.
      const assign = wider ? [...others, wider] : [...unnamed.map(({ id }) => ({ project, id })), ...others];
      return { edits, projects: { ...config.projects, assign } };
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

/** An earlier edit under another name for the savepoint moves to its id. */
function withEdit(
  edits: Record<string, Edit>,
  savepoint: Savepoint,
  names: Names<Savepoint>,
  changed: (edit: Edit) => Edit,
) {
  const isOwn = ([name]: [string, Edit]) => names.certain(name).includes(savepoint);
  const earlier = Object.entries(edits).filter(isOwn);
  const merged = changed(Object.assign({}, ...earlier.map(([, edit]) => edit)));
  const edit = Object.fromEntries(
    Object.entries(merged).filter(([, value]) => value !== undefined && value?.length !== 0),
  );
  const others = Object.fromEntries(Object.entries(edits).filter((entry) => !isOwn(entry)));
  return Object.keys(edit).length > 0 ? { ...others, [savepoint.id]: edit } : others;
}

/** Refuses what is wrong with a change whichever savepoints it names. */
export function checkValues(change: Change): void {
  if (change.action === 'file' && !change.project)
    throw new UsageError('The project has no name.', 'Type one, or pick one from the list.');
  if (change.action !== 'edit') return;
  for (const [field, value] of Object.entries(change.fields)) {
    if (!EDITABLE_FIELDS.some((known) => known === field)) {
      throw new UsageError(
        `"${field}" is not a field that can be edited.${didYouMean(field, [...EDITABLE_FIELDS])}`,
        `They are ${EDITABLE_FIELDS.join(', ')}.`,
      );
    }
    if (value === null && !REMOVABLE_FIELDS.some((known) => known === field))
      throw new UsageError(`The ${field} can be changed, but not removed.`, 'Only a context or keywords can.');
  }
  const time = change.fields.timestamp?.trim();
  if (time && !readTimestamp(time))
    throw new UsageError(`“${time}” is not a day or a time.`, 'Write it as 2026-03-14, or as 2026-03-14T09:30:00Z.');
}

function valuesOf(fields: Fields): Edit {
  const split = (list: string) => list.split(',').flatMap((keyword) => keyword.trim() || []);
  return Object.fromEntries(
    Object.entries(fields).map(([field, value]) => [
      field,
      value && (field === 'keywords' ? split(value) : value.trim()),
    ]),
  );
}
