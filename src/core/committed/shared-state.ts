// Commits what another machine must know to withhold as this one does. None of it is words.
import { chosenKey, chosenNames } from '../../archive/choices/rule-digest.js';
import { readRules } from '../../config/rules.js';
import { absentSecrets, digestsOf, knownSecrets, secretFilesOf } from '../../config/secrets.js';
import type { Settings } from '../../config/settings.js';
import type { Entry } from '../../store/entries.js';
import { readState, remember, STATE_FILE, share } from '../../store/state.js';
import { mergeByUnion } from './git-attributes.js';
import { furtherFilesForHost } from './host-files.js';

/** Gives whether the committed file has changed. */
export function shareState(settings: Settings): boolean {
  const { root } = settings;
  const [state, inForce] = [readState(root), [settings, ...settings.others]];
  const secretFiles = secretFilesOf(inForce, state);
  const { lifted, missing } = absentSecrets(root, inForce, state);
  // The whole digest of a secret rule would let its words be guessed.
  const secret = new Set(secretFiles.flatMap((file) => digestsOf(readRules([file]))));
  const open = new Set(inForce.flatMap(digestsOf).filter((digest) => !secret.has(digest)));
  const chosen = new Set(inForce.flatMap((rules) => [...chosenNames(rules), ...rules.dismissed]).map(chosenKey));

  const entries = [...state, ...knownSecrets(secretFiles)].flatMap((entry): Entry[] => {
    if (entry.type === 'known-secret')
      return secretFiles.includes(entry.file) ? [{ type: 'secret', mark: entry.mark }] : [];
    const isShared =
      entry.type === 'matched' ? open.has(entry.rule) : ['restored', 'fingerprint', 'namesakes'].includes(entry.type);
    return isShared ? [entry] : [];
  });
  const files = furtherFilesForHost(root);
  for (const path of files) entries.push({ type: 'committed', path });
  const isLifted = (entry: Entry) => 'mark' in entry && lifted.includes(entry.mark);
  const isOutdated = (entry: Entry) =>
    isLifted(entry) ||
    (entry.type === 'committed' && !files.includes(entry.path)) ||
    (entry.type === 'matched' && secret.has(entry.rule)) ||
    (entry.type === 'fingerprint' && missing.length === 0 && !chosen.has(entry.chosen));

  const hasChanged = share(root, entries, isOutdated);
  if (hasChanged) mergeByUnion(root, STATE_FILE);
  if (lifted.length > 0) remember(root, [], isLifted);
  return hasChanged;
}
