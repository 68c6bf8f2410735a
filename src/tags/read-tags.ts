// Every tag reaches the archive through here, and so through remark.
import type { Root, RootContent } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { VFile } from 'vfile';
import remarkSavepoint, { type Savepoint, type SavepointRecord } from '../../plugins/remark-savepoint/index.js';
import type { Span, TagRule } from '../../plugins/remark-savepoint/syntax.js';
import { groupBy } from '../common/group.js';

/** A departure from the protocol, or the reason why something was passed over. */
export interface TagProblem extends Span {
  rule: TagRule;
  message: string;
}

export interface Tag extends Span, Pick<Savepoint, 'outer' | 'withheld' | 'writtenHeadline'> {
  record: SavepointRecord;
  problems: TagProblem[];
}

export interface TextTags {
  /** In order, and never overlapping. */
  tags: Tag[];
  /** What only looks like a tag, or had to be refused. */
  skipped: TagProblem[];
}

const remark = unified().use(remarkParse).use(remarkSavepoint, { tagsOnly: true }).freeze();

/** The savepoints in a message or a note. Its path says which dialect it is written in. */
export function readTags(text: string, path?: string): TextTags {
  const file = new VFile({ value: text, history: path ? [path] : [] });
  const nodes = savepointsIn(remark.parse(file));
  const problems = file.messages.map(({ ruleId, reason, place }) => ({
    rule: ruleId as TagRule,
    message: reason,
    ...spanOf(place as Savepoint['position']),
  }));

  const problemsAt = groupBy(problems, ({ start }) => start);
  const tags = nodes.map(({ record, writtenHeadline, outer, withheld, position }) => {
    const span = spanOf(position);
    return { ...span, outer, record, writtenHeadline, withheld, problems: problemsAt.get(span.start) ?? [] };
  });
  const starts = new Set(tags.map(({ start }) => start));
  return { tags, skipped: problems.filter(({ start }) => !starts.has(start)) };
}

/** A hidden node, such as a comment, may hold several. */
function savepointsIn({ children }: Root): Savepoint[] {
  const nodes = children.flatMap((node): RootContent[] => (node.type === 'savepointHidden' ? node.children : [node]));
  return nodes.filter((node) => node.type === 'savepoint');
}

function spanOf(position: Savepoint['position']): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}
