import { relative } from 'node:path';
import { findFrontMatter, outlineOf } from '../../../plugins/remark-savepoint/outline.js';
import { tagRules } from '../../../plugins/remark-savepoint/syntax.js';
import { linesAt } from '../../chats/lines.js';
import type { Conversation, Message } from '../../chats/types.js';
import { digest } from '../../common/digest.js';
import type { Place } from '../../common/finding.js';
import { withForwardSlashes } from '../../common/paths.js';
import { readTags, type Tag, type TextTags } from '../../tags/read-tags.js';
import { savepointId } from '../ids.js';
import type { Extracted, Occurrence, ParsedMessage } from '../internal-types.js';
import { tagFinding } from '../rules.js';
import { type Cut, GAP, splitIntoParts } from '../text/parts.js';
import type { ArchiveSettings } from '../types.js';
import { dateInFileName } from './file-date.js';
import { passagesOf } from './passages.js';

/** Finds the tags in a conversation, and gives its text back with savepoints standing where the tags were. */
export function readConversation(conversation: Conversation, settings: ArchiveSettings): Extracted {
  const extracted: Extracted = { occurrences: [], conversations: [], findings: [] };
  const messages = new Map<string | null, ParsedMessage>();

  for (const message of conversation.messages) {
    const scan = readTags(message.text, message.origin.path);
    const placeAt = placesIn(message, scan);
    const depth = (messages.get(message.parent)?.depth ?? 0) + 1;
    const found = scan.tags.map((tag, ordinal) => ({
      tag,
      occurrence: occurrenceOf(tag, { conversation, message, depth, ordinal, place: placeAt(tag.start) }, settings),
    }));
    const tagCuts = found.map(({ tag, occurrence }) => ({ ...tag.outer, part: { savepoint: occurrence.id } }));
    const cuts = [...tagCuts, ...unpublishable(message, scan)];
    const occurrences = found.map(({ occurrence }) => occurrence);

    const { id, parent, kept, role, time, text } = message;
    if (role === 'note') extracted.conversations = passagesOf(text, cuts, occurrences);
    else
      messages.set(id, { id, parent, depth, kept, role, time, parts: splitIntoParts(text, cuts), place: placeAt(0) });
    for (const occurrence of occurrences) extracted.occurrences.push(occurrence);
    for (const { rule, message: problem, start } of scan.skipped) {
      extracted.findings.push(tagFinding(rule, problem, placeAt(start)));
    }
  }

  if (messages.size > 0) {
    const { id, format, title, head } = conversation;
    extracted.conversations = [{ id, kind: 'chat', format, title, head, messages: [...messages.values()] }];
  }
  return extracted;
}

interface Location {
  conversation: Conversation;
  message: Message;
  depth: number;
  ordinal: number;
  place: Place;
}

function occurrenceOf(
  tag: Tag,
  { conversation, message, depth, ordinal, place }: Location,
  settings: ArchiveSettings,
): Occurrence {
  const { path, linesRunOn } = message.origin;
  const { project } = conversation;
  const id = savepointId(tag.record, project);
  return {
    id,
    record: tag.record,
    place,
    format: conversation.format,
    // People edit text files, which changes their messages' ids but not their names.
    key: linesRunOn ? fileKey(path) : digest(conversation.id, message.id),
    url: message.role === 'note' ? sourceUrlOf(path, place.line, settings) : null,
    conversation: conversation.id,
    message: message.id,
    depth: message.role === 'note' ? null : depth,
    ordinal,
    kept: message.kept,
    time: message.time,
    fileDate: dateInFileName(path),
    fallback: { project, projectFrom: project === null ? null : 'source' },
    title: conversation.title,
    isPrivate: tag.withheld || conversation.draft,
    findings: tag.problems.map(({ rule, message: problem }) =>
      // This one must be reported although its savepoint is withheld, so it carries no id.
      tagFinding(rule, problem, rule === 'tag-in-comment' ? place : { id, ...place }),
    ),
    available: 'full',
    collected: null,
  };
}

/** The name and its folder's name, which tell two `notes.md` apart and stay the same on another machine. */
export function fileKey(path: string): string {
  return digest(...withForwardSlashes(path).normalize('NFC').split('/').slice(-2));
}

function unpublishable({ text, role }: Message, scan: TextTags): Cut[] {
  const frontMatter = role === 'note' ? findFrontMatter(text) : null;
  const refused = scan.skipped.filter((problem) => tagRules[problem.rule].severity !== 'info');
  return [
    ...(frontMatter ? [{ start: 0, end: frontMatter.end }] : []),
    ...outlineOf(text).comments,
    ...refused.map(({ start, end }) => ({ start, end, part: GAP })),
  ];
}

function placesIn(message: Message, scan: TextTags): (offset: number) => Place {
  const offsets = [0, ...[...scan.tags, ...scan.skipped].map(({ start }) => start)].sort((a, b) => a - b);
  const lines = new Map(linesAt(message, offsets).map((line, index) => [offsets[index], line]));
  return (offset) => ({ path: message.origin.path, line: lines.get(offset) ?? null });
}

function sourceUrlOf(path: string, line: number | null, { sourceUrl, root }: ArchiveSettings): string | null {
  const steps = withForwardSlashes(relative(root, path)).split('/');
  // A path from outside the project is not in its public repository, and may hold a user name.
  if (!sourceUrl || steps[0] === '..' || steps[0]?.endsWith(':')) return null;
  return sourceUrl
    .replaceAll('{line}', String(line ?? 1))
    .replaceAll('{path}', steps.map(encodeURIComponent).join('/'));
}
