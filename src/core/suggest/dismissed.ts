// A suggestion's id comes from its words, so what the owner turned down is also known by its message.
import { chosenKey } from '../../archive/choices/rule-digest.js';
import { fileKey } from '../../archive/extract/paths.js';
import { Names } from '../../archive/names.js';
import { attempt } from '../../common/errors.js';
import type { Settings } from '../../config/settings.js';
import { entriesOf, type Fingerprint } from '../../store/entries.js';
import { readState } from '../../store/state.js';
import { idOfMoment } from './candidates.js';
import { depthOf } from './depth.js';
import type { Candidate } from './types.js';

export function withoutDismissed(candidates: Candidate[], settings: Settings): Candidate[] {
  const binding = [settings, ...settings.others, ...(candidates[0]?.found.rules ?? [])];
  const dismissed = binding.flatMap((rules) => rules.dismissed);
  // The last release gave no time to some formats' messages, and so none to their suggestions' ids.
  const mayBeUndated = dismissed.some((name) => !/^\d{4}-/.test(name));
  const formerIdsOf = (one: Candidate) =>
    mayBeUndated ? [attempt(() => idOfMoment({ ...one, message: { ...one.message, time: null } })) ?? []].flat() : [];
  const names = new Names(candidates.map((one) => ({ id: one.id, formerIds: formerIdsOf(one), name: null })));
  const ids = new Set(dismissed.flatMap((name) => names.all(name)).map(({ id }) => id));

  const chosen = new Set(dismissed.map(chosenKey));
  const fingerprints = [...new Set(binding.map(({ root }) => root))]
    .flatMap((root) => entriesOf(readState(root), 'fingerprint'))
    // One message may hold several suggestions, so its place counts only for one that has lost its id.
    .filter((fingerprint) => chosen.has(fingerprint.chosen) && !ids.has(fingerprint.id));
  const isAt = ({ key, place, isInText }: Fingerprint, now: Fingerprint) =>
    place?.message === now.place?.message || (isInText && key === now.key && place?.depth === now.place?.depth);
  return candidates.filter(
    (candidate) => !ids.has(candidate.id) && !fingerprints.some((was) => isAt(was, fingerprintOf(candidate))),
  );
}

export function fingerprintOf({ id, conversation, message }: Candidate): Fingerprint {
  return {
    type: 'fingerprint',
    chosen: chosenKey(id),
    id,
    key: fileKey(message.origin.path),
    words: '',
    unlike: [],
    isInText: message.origin.linesRunOn,
    place: { conversation: conversation.id, message: message.id, depth: depthOf(message, conversation) },
  };
}
