// A decision record is one savepoint, though it has no tag.
import { basename, dirname, extname } from 'node:path';
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { blankRecord } from '../../../plugins/remark-savepoint/syntax.js';
import { nameOf } from '../../chats/origin.js';
import { isInPrivateFolder } from '../../chats/private.js';
import type { Conversation, Message } from '../../chats/types.js';
import { digest } from '../../common/digest.js';
import { groupBy } from '../../common/group.js';
import type { DecisionRecord, RecordLink } from '../../formats/types.js';
import { savepointId } from '../ids.js';
import type { Occurrence } from '../internal-types.js';
import type { ArchiveSettings, RecordStatus } from '../types.js';
import { dateInFileName } from './file-date.js';
import { fileKey, foldersOf, sourceUrlOf } from './paths.js';

const STANDS =
  /^(?:accept|approv|adopt|activ|agree|decided|done|implement|final|complete|current|in (?:effect|force|use)|ratified|amend|part(?:ial)?ly)/;

/** A record as it was read, with the id of its savepoint. */
interface Filed {
  id: string;
  /** Of its file, without the ending. */
  name: string;
  record: DecisionRecord;
  conversation: Conversation;
  message: Message;
}

/** Null for one that stands. A word that is not known, such as "on hold", must not read as a decision. */
export function recordStatusOf(written: string | undefined): RecordStatus | null {
  if (!written || STANDS.test(written)) return null;
  if (/^(?:super[sc]eded|replaced)/.test(written)) return 'superseded';
  if (/^(?:deprecat|obsolete|retired)/.test(written)) return 'deprecated';
  return /^(?:reject|declin|withdrawn|abandon|cancel)/.test(written) ? 'rejected' : 'proposed';
}

export function occurrencesOfRecords(conversations: Conversation[], settings: ArchiveSettings): Occurrence[] {
  const all = conversations.flatMap((conversation): Filed[] => {
    const {
      record,
      messages: [message],
    } = conversation;
    if (!record || !message) return [];
    const name = basename(nameOf(message.origin), extname(nameOf(message.origin)));
    return [{ id: idOf(record, name), name, record, conversation, message }];
  });
  const links = groupBy(
    [...groupBy(all, ({ conversation }) => conversation.project).values()].flatMap(linksAmong),
    ({ from }) => from,
  );

  return all.map((filed) => {
    const {
      id,
      record,
      conversation,
      message: { origin, time },
    } = filed;
    const { project, format } = conversation;
    const targets = (type: RecordLink['type']) =>
      new Set(links.get(filed)?.flatMap((link) => (link.type === type ? link.to.id : [])));
    const [revised, builtOn] = [targets('revises'), targets('builds-on')];
    const status = recordStatusOf(record.status ?? undefined);
    return {
      id,
      formerIds: [idOf({ ...record, ...record.former }, filed.name)].filter((former) => former !== id),
      record: {
        ...fieldsOf(record),
        supersedes: [...revised].join(', ') || null,
        influence: [...builtOn].filter((target) => !revised.has(target)).join(', ') || null,
      },
      edited: [],
      place: { path: origin.path, line: 1 },
      format,
      key: fileKey(origin.path),
      url: sourceUrlOf(origin.path, 1, settings),
      conversation: digest(id),
      message: digest(id),
      depth: null,
      ordinal: 0,
      kept: status !== 'proposed' && status !== 'rejected',
      time,
      fileDate: dateInFileName(nameOf(origin)),
      fallback: { project, projectFrom: project === null ? null : 'source' },
      title: null,
      isPrivate: conversation.draft || isInPrivateFolder(origin),
      folders: foldersOf(conversation, origin),
      exampleSign: null,
      findings: [],
      available: 'none',
      collected: null,
    };
  });
}

/** Either of two records may state the link between them. A link is stored on the later one. */
function linksAmong(records: Filed[]): { from: Filed; to: Filed; type: RecordLink['type'] }[] {
  const numberOf = (name: string) => Number(/^(?:adr[-_]?)?(\d+)/i.exec(name)?.[1]);
  const folderOf = ({ message }: Filed) => dirname(nameOf(message.origin));
  const stated = records.flatMap((own) =>
    own.record.links.flatMap(({ target, type, isFromTarget }) => {
      const isMeant = ({ name }: Filed) =>
        name === target || (/^\d+$/.test(target) && numberOf(name) === Number(target));
      const meant = records.filter((other) => other !== own && isMeant(other));
      const other = meant.find((one) => folderOf(one) === folderOf(own)) ?? meant[0];
      if (!other) return [];
      return isFromTarget ? { from: other, to: own, type } : { from: own, to: other, type };
    }),
  );
  const isPartlyReplaced = ({ record }: Filed) => record.status?.startsWith('part');
  return stated.map((link) => (isPartlyReplaced(link.to) ? { ...link, type: 'builds-on' } : link));
}

/** A record's text is edited for years, so its file's name stands for its body. That tells undated namesakes apart. */
function idOf(record: DecisionRecord, name: string): string {
  return savepointId({ ...fieldsOf(record), body: name }, null);
}

function fieldsOf({ title, date, status, decision, keywords, body }: DecisionRecord): SavepointRecord {
  return {
    ...blankRecord('savepoint', title),
    body: body || null,
    context: decision,
    timestamp: date,
    category: 'architecture',
    function: 'declaration',
    keywords,
    extra: status ? { status } : {},
  };
}
