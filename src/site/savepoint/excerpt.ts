import { hasWords } from '../../archive/text/parts.js';
import type { Excerpt, PublishedMessage } from '../../archive/types.js';
import { counted } from '../../common/wording.js';
import type { Savepoint } from '../../trail/types.js';
import { siblingLabel } from '../reader/tree.js';
import { findTurn } from '../reader/trees.js';
import type { Site } from '../site.js';

export interface ExcerptView {
  kind: Excerpt['kind'];
  /** The title of its conversation. */
  title: string | undefined;
  rows: { message: PublishedMessage; omittedBefore: string | undefined; fork: Fork | undefined }[];
  omittedAfter: string | undefined;
}

interface Fork {
  label: string;
  href: string;
}

/** Nothing where the excerpt is no more than the tag. */
export function excerptView({ archive, urls }: Site, { id, position }: Savepoint): ExcerptView | undefined {
  const { kind, messages = [], later = 0 } = archive.excerpts.get(id) ?? {};
  if (!kind || (kind === 'passage' && !hasWords(messages[0]?.parts))) return undefined;
  const absence = archive.context === 'full' ? 'not shown here' : 'left out';
  const omitted = (count: number, noun: string) => (count > 0 ? `${counted(count, noun)} ${absence}` : undefined);

  function forkAt({ id: branch, depth }: PublishedMessage): Fork | undefined {
    const turn = position && findTurn(archive, position.conversation, branch);
    if (!turn || turn.siblings.length === 1) return undefined;
    // The savepoint names the branch, so that the reader opens on the one that is quoted here.
    const head = { branch: depth < position.depth ? position.branch : branch, depth };
    return { label: siblingLabel(turn), href: urls.conversation(position.conversation, head) };
  }

  return {
    kind,
    title: archive.conversations.get(position?.conversation ?? '')?.title ?? undefined,
    rows: messages.map((message, index) => ({
      message,
      omittedBefore: omitted(
        message.depth - (messages[index - 1]?.depth ?? 0) - 1,
        index === 0 ? 'earlier message' : 'message',
      ),
      fork: forkAt(message),
    })),
    omittedAfter: omitted(later, 'later message'),
  };
}
