import { groupBy } from '../common/group.js';
import { byText } from '../common/order.js';
import { isUnique } from './entry.js';
import type { Entry, Transcript } from './transcript.js';

/** Groups the transcripts that are parts or copies of one conversation. Each group is in the order given. */
export function familiesOf(transcripts: Transcript[]): Transcript[][] {
  const kin = new Kinship();
  const logs = transcripts.filter(({ document }) => !document);
  for (const sameFormat of groupBy(logs, ({ format }) => format).values()) {
    joinByIds(sameFormat, kin);
    joinByOpening(sameFormat, kin);
  }
  return [...groupBy(transcripts, (transcript) => kin.eldest(transcript)).values()];
}

function joinByIds(transcripts: Transcript[], kin: Kinship): void {
  const holders = new Map<string, { transcript: Transcript; entry?: Entry }>();
  for (const transcript of transcripts) {
    for (const key of transcript.offers ?? []) holders.set(key, { transcript });
    for (const entry of transcript.entries) {
      if (!isUnique(entry.id)) continue;
      const holder = holders.get(entry.id);
      if (!holder) holders.set(entry.id, { transcript, entry });
      else if (holder.entry && isSameMessage(holder.entry, entry)) kin.join(holder.transcript, transcript);
    }
  }
  for (const transcript of transcripts) {
    for (const key of transcript.needs ?? []) kin.join(holders.get(key)?.transcript ?? transcript, transcript);
  }
}

/** Machinery is no proof, since some tools give every conversation the same root. A reply can have been continued. */
function isSameMessage(a: Entry, b: Entry): boolean {
  return a.role !== null && a.role === b.role && (a.text.startsWith(b.text) || b.text.startsWith(a.text));
}

/** With ids like `u1`, or none, logs are related when they open alike and no id means two things. */
function joinByOpening(transcripts: Transcript[], kin: Kinship): void {
  for (const [opening, alike] of groupBy(transcripts, openingOf)) {
    if (opening === null || alike.length === 1) continue;
    // In this order, a log is next to the longer log that it grew into.
    const sorted = byText(alike, ({ entries }) => entries.map(({ text }) => text).join('\0'));
    let texts = new Map<string, string>();
    for (const [index, transcript] of sorted.entries()) {
      const agrees = transcript.entries.every(({ id, text }) => (texts.get(id) ?? text) === text);
      if (agrees) kin.join(sorted[index - 1] ?? transcript, transcript);
      else texts = new Map();
      for (const { id, text } of transcript.entries) texts.set(id, text);
    }
  }
}

function openingOf({ entries }: Transcript): string | null {
  const first = entries.find(({ role }) => role !== null);
  return first && !isUnique(first.id) ? `${first.id} ${first.time} ${first.text}` : null;
}

/** A union-find over transcripts. */
class Kinship {
  private readonly elders = new Map<Transcript, Transcript>();

  join(a: Transcript, b: Transcript): void {
    const [eldestOfA, eldestOfB] = [this.eldest(a), this.eldest(b)];
    if (eldestOfA !== eldestOfB) this.elders.set(eldestOfB, eldestOfA);
  }

  eldest(transcript: Transcript): Transcript {
    const passed: Transcript[] = [];
    let eldest = transcript;
    for (let elder = this.elders.get(eldest); elder; elder = this.elders.get(eldest)) {
      passed.push(eldest);
      eldest = elder;
    }
    for (const younger of passed) this.elders.set(younger, eldest);
    return eldest;
  }
}
