import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { KEPT_FILE } from '../archive/suggested.js';
import { attempt } from '../common/errors.js';
import { isInside, LOCAL_FILE, OUTPUT_MARKER, realPathOf } from '../common/paths.js';
import { removeDrafts } from '../common/writing.js';
import { readConfig } from '../config/file.js';
import { tellTrailOfMove } from '../config/joined.js';
import { holdsAnyOf, secretsOf } from '../config/secrets.js';
import type { Settings } from '../config/settings.js';
import { ADDED_NOTE, COLLECTED_FILE } from '../config/trail-files.js';
import type { Entry } from '../store/entries.js';
import { copyLocalFile, localCopyIn } from '../store/local-copy.js';
import { gitFoldersOf, isDetached, worktreesOf } from '../store/location.js';
import { remember, STATE_FILE } from '../store/state.js';
import { ignoreLocally } from './committed/git-settings.js';
import { hasHost } from './committed/host-files.js';
import { shareState } from './committed/shared-state.js';

/** Notes in the store what a reading has shown, and the secret rules that it was made under. */
export function learn(settings: Settings, learnt: Entry[]): void {
  const { root } = settings;
  const hasLocalFile = existsSync(join(root, LOCAL_FILE));
  const worktrees = hasLocalFile ? worktreesOf(root).slice(1) : [];
  const { rules, missing } = secretsOf(settings);
  const isConnected = hasLocalFile && (settings.joins || readConfig(join(root, LOCAL_FILE)).ownLogs);
  const places = isConnected && !worktrees.some((path) => isInside(root, path)) ? [root, realPathOf(root)] : [];
  remember(root, [
    ...places.map((folder): Entry => ({ type: 'folder', folder })),
    ...learnt,
    ...worktrees.map((path): Entry => ({ type: 'worktree', path })),
    ...rules().map(({ mark, file }): Entry => ({ type: 'known-secret', mark, file })),
  ]);
  // The earlier copy may be the last that has a missing rule.
  if (!holdsAnyOf(missing, localCopyIn(root))) copyLocalFile(root);
  // A repository may be made here at any time.
  if (hasLocalFile && (root !== homedir() || gitFoldersOf(root))) ignoreLocally(root, []);
  if (settings.joins) tellTrailOfMove(root, settings.joins);
}

/** A store that cannot be written must not stop a command that only reads. */
export function afterReading(settings: Settings, learnt: Entry[]): void {
  attempt(() => learn(settings, learnt));
  // A host that builds folders by itself must hear of a new rule without anyone collecting.
  if (
    settings.hostSources.length > 0 &&
    !settings.withholdsByFlag &&
    hasHost(settings.root) &&
    !isDetached(settings.root)
  )
    attempt(() => shareState(settings));
  const written = [LOCAL_FILE, COLLECTED_FILE, KEPT_FILE, ADDED_NOTE, STATE_FILE].map((name) =>
    join(settings.root, name),
  );
  for (const path of [settings.configPath, ...written]) removeDrafts(path);
  // An earlier release kept a draft in a marked folder, and a killed run's holds what may since have been hidden.
  for (const folder of written.map((path) => `${path}.draft`).filter((path) => existsSync(join(path, OUTPUT_MARKER)))) {
    attempt(() => rmSync(folder, { recursive: true }));
  }
}
