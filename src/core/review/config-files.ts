// Writes a change to a trail's two configuration files, and takes it out of them again.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { looseName } from '../../common/nearest.js';
import { LOCAL_FILE } from '../../common/paths.js';
import { contentOf } from '../../common/writing.js';
import { parseConfig } from '../../config/file.js';
import { rewriteConfig } from '../../config/rewrite.js';
import type { Config } from '../../config/schema.js';
import type { Settings } from '../../config/settings.js';
import { decode } from '../../files/text.js';
import type { Change } from './changes.js';
import { type Choice, choicesIn, type Difference, differenceOf, keysWith, subjectOf, without } from './choices.js';
import { CannotUndo, isLatest, type Rewrite, reversed, rewriteOf, type Undoable } from './rewrites.js';

type KeysFor = (config: Config) => Config;

export interface ConfigRewrite extends Undoable, Difference {}

/** The one to write to first, and then the local one, whether or not they exist. */
export function ownFilesOf({ root, configPath }: Settings): string[] {
  return [...new Set([configPath, join(root, LOCAL_FILE)])];
}

export function configIn(path: string, content = contentOf(path)): Config {
  return content ? parseConfig(decode(content), path) : {};
}

export async function configRewrites(change: Change, keysFor: KeysFor, settings: Settings): Promise<ConfigRewrite[]> {
  const [mainPath = '', localPath] = ownFilesOf(settings);
  if (!localPath || !settings.configFiles.includes(localPath)) return rewrite(mainPath, keysFor, settings);

  const local = configIn(localPath);
  const inLocal = differenceOf(local, { ...local, ...keysFor(local) });
  // The local file's edit wins, so one that is there is changed there.
  const isEditedThere = inLocal.removed.some(({ key }) => key === 'edits');
  const isLocal = isEditedThere || saysSecret(choicesIn(keysFor({})), local);
  const [target, other] = isLocal ? [localPath, mainPath] : [mainPath, localPath];
  const lifted: KeysFor = (config) => {
    const { added, removed } = differenceOf(config, { ...config, ...keysFor(config) });
    // What is left of an ambiguous name in `hide` stays in its file, and so does an edit that would only be renamed.
    const stillHidden = change.action === 'keep' ? added.filter(({ key }) => key === 'hide') : [];
    const isRenamed = (one: Choice) =>
      one.key === 'edits' && added.some((next) => next.key === 'edits' && isDeepStrictEqual(next.edit, one.edit));
    return keysWith(config, { added: stillHidden, removed: removed.filter((one) => !isRenamed(one)) });
  };
  return [...(await rewrite(target, keysFor, settings)), ...(await rewrite(other, lifted, settings))];
}

/** Adds choices that hold no words to the main file, and removes others from whichever file has them. */
export async function choiceRewrites({ added, removed }: Difference, settings: Settings): Promise<ConfigRewrite[]> {
  const rewrites = ownFilesOf(settings).map((path, index) =>
    rewrite(path, (config) => keysWith(config, { added: index === 0 ? added : [], removed }), settings),
  );
  return (await Promise.all(rewrites)).flat();
}

/** A word may become secret after a choice has used it. This moves such choices to the local file, which is written first. */
export async function secretChoiceRewrites(settings: Settings): Promise<ConfigRewrite[]> {
  const [mainPath = '', localPath] = ownFilesOf(settings);
  if (!localPath || !existsSync(localPath)) return [];
  const local = configIn(localPath);
  const secret = choicesIn(configIn(mainPath)).filter((choice) => saysSecret([choice], local));
  if (secret.length === 0) return [];
  // The local file's own answer wins already.
  const answered = new Set(choicesIn(local).map(subjectOf));
  const added = secret.filter((choice) => !answered.has(subjectOf(choice)));
  return [
    ...(await rewrite(localPath, (config) => keysWith(config, { added, removed: [] }), settings)),
    ...(await rewrite(mainPath, (config) => keysWith(config, { added: [], removed: secret }), settings)),
  ];
}

async function rewrite(path: string, keysFor: KeysFor, settings: Settings): Promise<ConfigRewrite[]> {
  return (await rewriteOf(path, () => rewriteConfig(path, keysFor))).flatMap((done) => {
    const difference = differenceOf(configIn(path, done.before), configIn(path, done.after));
    const isSame = difference.added.length + difference.removed.length === 0;
    return isSame ? [] : { ...done, ...difference, undo: () => undone(done, difference, settings) };
  });
}

async function undone(done: Rewrite, { added, removed }: Difference, settings: Settings): Promise<Rewrite[]> {
  const { path } = done;
  const now = choicesIn(configIn(path));
  const earlier = configIn(path, done.before);
  const subjects = new Set([...added, ...removed].map(subjectOf));
  const rivals = without(now, [...added, ...choicesIn(earlier)]).filter((one) => subjects.has(subjectOf(one)));
  if (without(added, now).length > 0 || rivals.length > 0) throw new CannotUndo();

  const localPath = join(settings.root, LOCAL_FILE);
  if (path !== localPath && saysSecret(removed, configIn(localPath))) {
    throw new CannotUndo(`that would commit words that ${LOCAL_FILE} now keeps secret`);
  }
  if (isLatest(done)) return [reversed(done)];
  const inverse = { added: removed, removed: added };
  return rewriteOf(path, () => rewriteConfig(path, (config) => keysWith(config, inverse, earlier)));
}

/** A project's name, a folder's or an edit may hold the very words that the local file keeps out of the repository. */
function saysSecret(choices: Choice[], local: Config): boolean {
  const said = choices.flatMap((choice) => {
    if (choice.key === 'assign') return [choice.rule.project, choice.rule.path, choice.rule.title];
    if (choice.key !== 'edits') return [];
    const { copies: _, contextBy: __, ...fields } = choice.edit;
    return Object.values(fields).flat();
  });
  const secrets = [...(local.mask ?? []), ...(local.projects?.exclude ?? [])];
  return secrets.some((secret) => said.some((text) => looseName(text ?? '').includes(looseName(secret))));
}
