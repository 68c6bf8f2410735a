import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { readEveryChat } from '../../chats/read-every-chat.js';
import { TrailError, UsageError } from '../../common/errors.js';
import { displayPath, expandHome, isInside } from '../../common/paths.js';
import { absolute } from '../../config/absolute.js';
import { configPathOf } from '../../config/settings.js';
import { ADDED_NOTE, addedNoteIn } from '../../config/trail-files.js';
import { inMainWorktree } from '../../config/trail-folder.js';
import { addSavepoint } from '../../core/add/add.js';
import { newRecord, type TagFields } from '../../core/add/new-tag.js';
import { describeAdded, inFull } from '../../core/add/outcome.js';
import { withJoinedTrail } from '../../core/assistant/scope.js';
import { projectHere } from '../../core/folder-project.js';
import { readSnapshot } from '../../core/snapshot.js';
import { findSources } from '../../core/sources.js';
import { markAt, parseAddress } from '../../core/suggest/mark.js';
import { runChange } from '../change.js';
import { examples, fieldAndValue, type SharedFlags, settingsFrom, withSharedOptions } from '../options.js';
import { log, print } from '../terminal.js';

interface Flags extends SharedFlags {
  set?: TagFields;
  into?: string;
  at?: string;
}

export function define(command: Command): void {
  command
    .description('append a savepoint, timed now, to a note, and print its id')
    .argument('<headline>', 'what was decided, in one sentence')
    .option('--set <field=value>', 'another field, such as context or supersedes (repeatable)', fieldAndValue)
    .option('--into <file>', `the note (default: ${ADDED_NOTE})`)
    .addOption(
      new Option(
        '--at <path:line>',
        'mark that message of a chat instead, with its time, its project and the talk around it',
      ).conflicts('into'),
    );
  withSharedOptions(command, { project: "file it under this project (default: this folder's)" })
    .addHelpText(
      'after',
      examples(
        'add "Back up snapshots, not live folders." --set context="A mirror copies deletions too."',
        'add "Use SQLite." --project shop --set supersedes=012d469b --into notes/shop.md',
        'add "Keep one backup off site." --at ~/chats/backups.jsonl:214',
      ),
    )
    .action(add);
}

async function add(headline: string, typed: string[], { set, into, at, project, ...flags }: Flags): Promise<void> {
  if (at !== undefined) return mark(at, headline, { project: project?.at(-1), ...set }, typed, flags);
  const here = process.cwd();
  const paths = absolute(typed, here);
  // As the server does, so that a savepoint is known at once and does not go with its worktree.
  if (!into && !flags.config) process.chdir(inMainWorktree(here));
  const note = into ? resolve(expandHome(into)) : addedNoteIn(dirname(configPathOf(flags.config)));
  const stray = typed.find((path) => absolute(path, here).some((one) => !existsSync(one) && !isInside(note, one)));
  if (stray !== undefined) {
    throw new UsageError(
      `"${stray}" is not a file or folder, so nothing was added.`,
      'Put the whole headline in quotes.',
    );
  }
  // There may be nothing else to read yet, so the note stands in for the sources until it exists.
  const ofNote = settingsFrom([note], flags);
  const fields = { project: project?.at(-1) ?? projectHere(here, ofNote) ?? undefined, ...set };
  const record = newRecord(headline, fields, new Date());

  const read = async () => {
    const settings = settingsFrom(paths, flags);
    const unlisted = settings.unlisted.filter((path) => path !== note);
    return readSnapshot(withJoinedTrail({ ...settings, unlisted, threads: false }), 'headlines');
  };
  // A fault in other files must not cost the savepoint, or its id.
  const tryRead = () => read().catch((error) => (error instanceof TrailError ? undefined : Promise.reject(error)));

  const before = record.supersedes ? await tryRead() : undefined;
  if (before && record.supersedes) record.supersedes = inFull(record.supersedes, before);
  const id = await addSavepoint(note, record, ofNote);
  print(id);
  const isElsewhere = process.cwd() !== here;

  const after = await tryRead();
  log(`Added to ${isElsewhere ? note : displayPath(note)}.`, ...(after ? describeAdded(id, after) : []));
}

async function mark(
  at: string,
  headline: string,
  fields: TagFields,
  given: string[],
  flags: SharedFlags,
): Promise<void> {
  const address = parseAddress(at);
  const paths = [...given, address.path];
  const settings = settingsFrom(paths, flags);
  const found = await findSources(settings);
  const marked = markAt(address, headline, fields, await readEveryChat(found.files, settings), found);
  await runChange({ action: 'keep', ids: [marked.id] }, paths, flags, marked);
}
