import { basename } from 'node:path';
import { blankRecord, mayHoldSavepoint, type Span, tagRules } from '../../../plugins/remark-savepoint/syntax.js';
import { alongBranches } from '../../chats/along-branches.js';
import { linesAt, nameOf } from '../../chats/origin.js';
import { parsedOf } from '../../chats/parsed.js';
import { isInPrivateFolder, privateFoldersOf } from '../../chats/private.js';
import type { Conversation, Message } from '../../chats/types.js';
import { digest } from '../../common/digest.js';
import type { Place } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { formerTags } from '../../migrations/former-readings.js';
import type { ParsedText } from '../../tags/parse-text.js';
import { tagId } from '../ids.js';
import type { Extracted, Occurrence, ParsedMessage } from '../internal-types.js';
import { folderDigest } from '../projects.js';
import { finding, tagFinding } from '../rules.js';
import type { ArchiveSettings } from '../settings.js';
import { type Cut, GAP, splitIntoParts, unseenCuts } from '../text/parts.js';
import { exampleSigns } from './examples.js';
import { dateInFileName } from './file-date.js';
import { inferFromNeighbours } from './inferred-headlines.js';
import { passagesOf } from './passages.js';
import { fileKey, foldersOf, namesAlong, sourceUrlOf, stepsBelowSource } from './paths.js';
import { splitIntoSections } from './sections.js';
import { UntaggedMessage } from './untagged-message.js';

/** Finds the tags in a conversation, and gives its text back with savepoints standing where the tags were. */
export function readConversation(conversation: Conversation, settings: ArchiveSettings): Extracted {
  const extracted: Extracted = { occurrences: [], conversations: [], findings: [] };
  const messages: ParsedMessage[] = [];

  alongBranches(conversation.messages, (message, parentDepth: number = 0) => {
    const { id, parent, kept, role, time, text } = message;
    const depth = parentDepth + 1;
    if (role !== 'note' && !mayHoldSavepoint(text)) {
      const untaggedMessage = new UntaggedMessage(message, depth);
      // A chat that was saved with its suggestions lacks most of its text, which a collected copy may have.
      messages.push(text === '' ? { ...untaggedMessage, parts: null } : untaggedMessage);
      return depth;
    }
    const { occurrences, cuts, headings, findings, place } = readMessage(conversation, message, depth, settings);
    if (role === 'note')
      extracted.conversations.push(
        ...passagesOf(text, splitIntoSections(text, cuts, [...headings, ...entryStarts(message, cuts)]), occurrences),
      );
    else messages.push({ id, parent, depth, kept, role, time, parts: splitIntoParts(text, cuts), place });
    for (const occurrence of occurrences) extracted.occurrences.push(occurrence);
    for (const found of findings) extracted.findings.push(found);
    return depth;
  });

  if (messages.length > 0) {
    const { id, format, title, head } = conversation;
    extracted.conversations.push({ id, kind: 'chat', format, title, head, messages });
    inferFromNeighbours(extracted.occurrences, messages);
  }
  return extracted;
}

function readMessage(conversation: Conversation, message: Message, depth: number, settings: ArchiveSettings) {
  const { role, origin } = message;
  const { projectForIds } = conversation;
  const parsed = parsedOf(message);
  const placeAt = placesIn(message, parsed);
  const signs = exampleSigns({ message, parsed, steps: stepsBelowSource(origin, settings.paths) });
  const formers = formerTags(message, parsed, nameOf(origin));
  const shared = untagged(conversation, message);
  const cuts: Cut[] = [];

  const occurrences = parsed.tags.map((tag, ordinal): Occurrence => {
    const id = tagId(tag, projectForIds);
    const place = placeAt(tag.start);
    cuts.push({ ...tag.outer, part: { savepoint: id } });
    return {
      ...shared,
      id,
      formerIds: [...new Set(formers[ordinal]?.map((former) => tagId(former, projectForIds)))].filter(
        (former) => former !== id,
      ),
      record: tag.record,
      place,
      url: role === 'note' && conversation.format !== 'git' ? sourceUrlOf(origin.path, place.line, settings) : null,
      depth: role === 'note' ? null : depth,
      ordinal,
      isPrivate: tag.withheld || shared.isPrivate,
      exampleSign: signs[ordinal] ?? null,
      findings: tag.problems.map(({ rule, message: problem }) =>
        // This one must be reported although its savepoint is withheld, so it carries no id.
        tagFinding(rule, problem, rule === 'tag-in-comment' ? place : { id, ...place }),
      ),
    };
  });

  const frontMatter = role === 'note' ? parsed.frontMatter : null;
  const findings = parsed.skipped.map(({ rule, message: problem, start }) => tagFinding(rule, problem, placeAt(start)));
  if (frontMatter?.broken) {
    const problem =
      'The front matter does not open and close with three hyphens. All that may be part of it is left out.';
    findings.push(finding('broken-front-matter', problem, placeAt(0)));
  }
  const refused = parsed.skipped.filter(({ rule }) => tagRules[rule].severity !== 'info');
  return {
    occurrences,
    findings,
    place: placeAt(0),
    headings: parsed.headings,
    cuts: [
      ...cuts,
      ...(frontMatter ? [{ start: 0, end: frontMatter.end }] : []),
      ...unseenCuts(parsed),
      ...refused.map(({ start, end }) => ({ start, end, part: GAP })),
    ],
  };
}

/** A savepoint with no words at the start of a chat. What becomes of it shows how the chat is filed and withheld. */
export function probeIn(chat: Conversation): Occurrence[] {
  // A chat that was resumed lies in several files, and any of them may be private.
  const firsts = [...groupBy(chat.messages, ({ origin }) => origin.path).values()];
  return firsts.map(([message]) => ({
    ...untagged(chat, message),
    ...{ id: probeIdOf(chat), formerIds: [], record: blankRecord('savepoint', ''), findings: [], exampleSign: null },
    ...{ place: { path: message.origin.path, line: null }, url: null, depth: 1, ordinal: 0 },
  }));
}

export function probeIdOf(chat: Conversation): string {
  return `chat ${chat.id} as a whole`;
}

function privateFolderDigestsOf(chat: Conversation): Occurrence['privateFolders'] {
  const folders = privateFoldersOf(chat);
  return folders.length > 0 ? folders.map((folder) => namesAlong(folder).map(folderDigest)) : undefined;
}

/** What any savepoint in a message has, whatever its tag says. */
export function untagged(conversation: Conversation, message: Message) {
  const { project } = conversation;
  const { origin } = message;
  return {
    edited: [],
    format: conversation.format,
    // People edit text files, which changes their messages' ids but not their names.
    key: origin.linesRunOn ? fileKey(origin.path) : digest(conversation.id, message.id),
    conversation: conversation.id,
    formerConversations: conversation.formerConversations?.[message.id],
    message: message.id,
    kept: message.kept,
    time: message.time,
    fileDate: dateInFileName(origin.path),
    fallback: { project, projectFrom: project === null ? null : 'source' },
    title: conversation.title,
    isPrivate: conversation.draft || isInPrivateFolder(origin),
    privateFolders: privateFolderDigestsOf(conversation),
    folders: foldersOf(conversation, origin),
    available: 'full',
    collected: null,
  } satisfies Partial<Occurrence>;
}

/** The entries that `add` writes one below the other have nothing to do with each other. */
function entryStarts({ text, origin }: Message, cuts: Cut[]): Span[] {
  if (basename(origin.path) !== 'added.md') return [];
  const tags = cuts.filter(({ part }) => part && 'savepoint' in part);
  const isBare = (between: string) => between.replace(/<!--.*?-->/gs, '').trim() === '';
  return tags.slice(1).flatMap(({ start }, index) => {
    const end = tags[index]?.end ?? 0;
    return isBare(text.slice(end, start)) ? { start: end, end } : [];
  });
}

function placesIn(message: Message, parsed: ParsedText): (offset: number) => Place {
  const offsets = [0, ...[...parsed.tags, ...parsed.skipped].map(({ start }) => start)].sort((a, b) => a - b);
  const lines = new Map(linesAt(message, offsets).map((line, index) => [offsets[index], line]));
  return (offset) => ({ path: message.origin.path, line: lines.get(offset) ?? null });
}
