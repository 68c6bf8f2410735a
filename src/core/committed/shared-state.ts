// Commits what another machine must know to withhold as this one does. None of it is words.
import { chosenKey, chosenNames } from '../../archive/choices/rule-digest.js';
import { isInside } from '../../common/paths.js';
import { digestsOf, secretsOf } from '../../config/secrets.js';
import type { Settings } from '../../config/settings.js';
import { type Entry, entriesOf } from '../../store/entries.js';
import { readState, remember, STATE_FILE, share } from '../../store/state.js';
import { mergeByUnion } from './git-attributes.js';
import { furtherFilesForHost } from './host-files.js';

/** Gives whether the committed file has changed. */
export function shareState(settings: Settings): boolean {
  const { root } = settings;
  const inForce = [settings, ...settings.others];
  const { rules, lifted, missing } = secretsOf(settings);
  // The whole digest of a secret rule would let its words be guessed.
  const secret = new Map(rules().map(({ digest, mark }) => [digest, mark]));
  // Another branch's rules are for that branch to commit.
  const inherited = inForce.flatMap((rules) => rules.inherited ?? []);
  const [unshared, unchosen] = [[...secret.keys(), ...inherited.flatMap(digestsOf)], inherited.flatMap(chosenNames)];
  const open = new Set(inForce.flatMap(digestsOf).filter((digest) => !unshared.includes(digest)));
  const names = inForce.flatMap((rules) => [...chosenNames(rules), ...rules.dismissed]);
  const chosen = new Set(names.filter((name) => !unchosen.includes(name)).map(chosenKey));
  const files = furtherFilesForHost(root);
  const sources = entriesOf(readState(root), 'source');
  const ofHost = sources.flatMap(({ key, path }) =>
    settings.hostSources.some((one) => isInside(path, one)) ? key : [],
  );

  const isShared = (entry: Entry) =>
    entry.type === 'matched' ? open.has(entry.rule) : ['restored', 'fingerprint', 'namesakes'].includes(entry.type);
  const entries = [
    ...readState(root).filter(isShared),
    ...[...secret.values()].map((mark): Entry => ({ type: 'secret', mark })),
    ...ofHost.map((key): Entry => ({ type: 'of-host', key })),
    ...files.map((path): Entry => ({ type: 'committed', path })),
  ];
  const isLifted = (entry: Entry) => 'mark' in entry && lifted.includes(entry.mark);
  const isOutdated = (entry: Entry) =>
    isLifted(entry) ||
    (entry.type === 'committed' && !files.includes(entry.path)) ||
    (entry.type === 'of-host' && !ofHost.includes(entry.key) && sources.some(({ key }) => key === entry.key)) ||
    (entry.type === 'matched' && secret.has(entry.rule)) ||
    (entry.type === 'fingerprint' && missing.length === 0 && !chosen.has(entry.chosen));

  const hasChanged = share(root, entries, isOutdated);
  if (hasChanged) mergeByUnion(root, STATE_FILE);
  if (lifted.length > 0) remember(root, [], isLifted);
  return hasChanged;
}
