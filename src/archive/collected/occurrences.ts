import { withoutEmphasis } from '../../../plugins/remark-savepoint/syntax.js';
import { withoutFilledFields } from '../edits/apply.js';
import type { Extracted, Occurrence } from '../internal-types.js';
import { finding, isTagRule, tagFinding } from '../rules.js';
import type { Restored } from './originals.js';

/** Presents a collected file as a source like any other. */
export function extractCollected(
  { savepoints, conversations, conflictLine, withheldByFlag, isMergedBack }: Restored,
  path: string,
): Extracted {
  const titles = new Map(conversations.map(({ conversation }) => [conversation.id, conversation.title]));
  return {
    occurrences: savepoints.flatMap(({ savepoint, line }) => {
      const { id, formerIds = [], edited = [], projectFrom, departures, tellings } = savepoint;
      // The first release kept a headline's marks of emphasis, and warned of a missing protocol_version.
      const { kind, headline } = savepoint.record;
      const record = {
        ...savepoint.record,
        headline: kind === 'savepoint' && !edited.includes('headline') ? withoutEmphasis(headline) : headline,
      };
      const findings = departures.flatMap(({ rule, message }) =>
        isTagRule(rule) ? tagFinding(rule, message, { id, path, line }) : [],
      );
      const isInTag = projectFrom === 'tag';
      return tellings.map(
        ({ context, ...occurrence }): Occurrence => ({
          ...occurrence,
          id,
          formerIds,
          edited,
          exampleSign: null,
          record: isInTag ? record : { ...record, project: null },
          place: { path, line },
          fallback: isInTag ? { project: null, projectFrom: null } : { project: record.project, projectFrom },
          folders: [],
          title: titles.get(occurrence.conversation) ?? null,
          isPrivate: !record.publish,
          ...(withheldByFlag.has(id) && { absence: 'flag' }),
          findings: withoutFilledFields(findings, ['protocol_version']),
          available: context,
          collected: savepoint,
        }),
      );
    }),
    findings: [
      conflictLine !== null &&
        finding('merge-conflict', 'Git has left a conflict here, and both sides were read.', {
          path,
          line: conflictLine,
        }),
      isMergedBack &&
        finding('merged-back', 'A merge had put withheld text back, and it has been taken out again.', {
          path,
          line: 1,
        }),
    ].filter((one) => one !== false),
    conversations: conversations.map(({ conversation: { id, kind, format, title, head, messages }, line }) => ({
      id,
      kind,
      format,
      title,
      collectedTitle: title,
      head,
      messages: messages.map((message, index) => ({
        ...message,
        collectedParts: message.parts,
        place: { path, line: line + index + 1 },
      })),
    })),
  };
}
