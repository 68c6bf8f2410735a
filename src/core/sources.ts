// Reads a trail: its sources, and with them whatever binds them.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { finding } from '../archive/rules.js';
import type { FoundInTrail, Rules, TrailSources } from '../archive/settings.js';
import { KEPT_FILE } from '../archive/suggested.js';
import { withoutOthersChats } from '../chats/own-logs.js';
import { find, read } from '../chats/read.js';
import type { Sources } from '../chats/types.js';
import { attempt } from '../common/errors.js';
import type { Finding } from '../common/finding.js';
import { displayPath, isInside, LOCAL_FILE, realPathOf } from '../common/paths.js';
import { checkNoneAbsent } from '../config/absent-sources.js';
import { configFilesIn } from '../config/file.js';
import { joinedBy, rulesOfJoined, tellRepositoriesOfMove } from '../config/joined.js';
import { readRules } from '../config/rules.js';
import { holdsAnyOf, secretsOf } from '../config/secrets.js';
import type { Settings } from '../config/settings.js';
import { ADDED_NOTE, addedNoteIn } from '../config/trail-files.js';
import { localCopyIn } from '../store/local-copy.js';
import { savedTalkIn } from '../store/location.js';
import { restoredNote } from './committed/restored-note.js';

/**
 * How much of what was taken out of the added note is read. A reading leaves it out when the configuration is missing,
 * since the rules that took it out would be missing too.
 */
export type Purpose = 'reading' | 'changing' | 'collecting';

export async function readSources(settings: Settings, purpose?: Purpose): Promise<TrailSources> {
  return readFoundSources(await findSources(settings, purpose), settings);
}

export async function readFoundSources(found: FoundInTrail, settings: Settings): Promise<TrailSources> {
  return inTrail((await read(found, settings)).sources, found, settings);
}

export async function findSources(settings: Settings, purpose: Purpose = 'reading'): Promise<FoundInTrail> {
  if (purpose === 'collecting') checkNoneAbsent(settings.absentSources);
  // A repository that cannot be told stops the reading below, with the fix.
  attempt(() => tellRepositoriesOfMove(settings.root, settings.repositories));
  const first = await find(settings);
  const rules = rulesIn([...first.configuredFolders, ...settings.repositories], settings);
  const hasGlobs = rules.some(({ exclude }) => exclude.length > 0);
  const found = hasGlobs ? await find({ ...settings, others: [...settings.others, ...rules] }) : first;

  const lacksSecrets = (one: Rules) => {
    const ownLocal = settings.others.filter(({ configFiles }) => configFiles.includes(join(one.root, LOCAL_FILE)));
    return secretsOf(one === settings ? settings : { ...one, others: ownLocal }).missing.length > 0;
  };
  const lackingSecrets = [settings, ...rules].filter(lacksSecrets).map(({ root }) => root);
  // Talk is saved under the rules of its day, so without today's it may not be read.
  const unmasked = lackingSecrets.map(savedTalkIn);
  if (unmasked.length > 0) found.files = found.files.filter(({ path }) => !unmasked.includes(path));

  if (existsSync(join(settings.root, KEPT_FILE)))
    await (await import('./kept-logs.js')).markKeptLogs(found.files, settings);

  const members = rules.filter(({ isMember }) => isMember).map(({ root }) => root);
  for (const root of [...(restores(settings, { lackingSecrets }, purpose) ? [settings.root] : []), ...members]) {
    const note = found.files.find(
      ({ path }) => basename(path) === basename(ADDED_NOTE) && realPathOf(path) === realPathOf(addedNoteIn(root)),
    );
    const content = note && restoredNote(root, purpose === 'collecting' && root === settings.root);
    if (content) note.content = content;
  }
  return { ...found, rules, lackingSecrets };
}

export function restores(
  { root, configFiles }: Settings,
  found: Pick<FoundInTrail, 'lackingSecrets'>,
  purpose: Purpose,
): boolean {
  return !found.lackingSecrets.includes(root) && (purpose !== 'reading' || configFiles.length > 0);
}

/** The committed files were made under the secret rules, and anything else was not. */
export function inTrail(sources: Sources, found: FoundInTrail, settings: Settings): TrailSources {
  const raw = sources.conversations.flatMap(({ messages }) => messages[0]?.origin.path ?? []);
  const findings = found.lackingSecrets
    .filter((root) =>
      raw.some((path) => path !== addedNoteIn(root) && (root === settings.root || isInside(realPathOf(path), root))),
    )
    .map((root) => {
      const { missing } = secretsOf(found.rules.find((rules) => rules.root === root) ?? settings);
      const copy = holdsAnyOf(missing, localCopyIn(root))
        ? ` The file as this machine last saw it is at ${localCopyIn(root)}.`
        : '';
      const problem = `The trail in ${displayPath(root)} withholds or masks by rules that are not committed, and they are missing here.`;
      return finding('missing-secret-rules', problem + copy);
    });
  const conversations = withoutOthersChats(sources.conversations, settings.ownLogs);
  // A finding names its file, which may be another project's log.
  const read = new Set(conversations.flatMap(({ messages }) => messages[0]?.origin.path ?? []));
  const isOthers = ({ path }: Finding) =>
    path && !read.has(path) && settings.ownLogs?.paths.some((logs) => isInside(path, logs));
  return {
    ...sources,
    conversations,
    findings: [...sources.findings.filter((one) => !isOthers(one)), ...findings],
    found,
  };
}

function rulesIn(folders: string[], settings: Settings): Rules[] {
  const inForce = new Set([settings, ...settings.others].flatMap(({ configFiles }) => configFiles).map(realPathOf));
  return [...new Set(folders.map(realPathOf))].flatMap((folder) => {
    const files = configFilesIn(folder).filter((path) => !inForce.has(realPathOf(path)));
    if (files.length === 0) return [];
    const [rules, trail] = [readRules(files, folder), joinedBy(folder)];
    if (!trail) return rules;
    const ofTrail = { ...rulesOfJoined(trail, folder), scope: folder };
    const bound = { ...rules, others: [ofTrail] };
    const own = secretsOf(bound).missing.length > 0 ? bound : { ...bound, isMember: true as const };
    return ofTrail.configFiles.some((path) => inForce.has(realPathOf(path))) ? own : [own, ofTrail];
  });
}
