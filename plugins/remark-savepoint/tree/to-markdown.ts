import type { Code, Html, Nodes, Text } from 'mdast';
import type { Savepoint, SavepointCode, SavepointHidden } from './nodes.js';

interface State {
  handle(node: Code, parent: unknown, state: State, info: unknown): string;
}

/** The remark-stringify extension that writes each tag back as it was written. */
export const toMarkdown = {
  handlers: {
    savepoint: asWritten,
    savepointHidden: asWritten,
    savepointCode: (node: SavepointCode, parent: unknown, state: State, info: unknown) =>
      state.handle({ type: 'code', lang: node.lang, meta: node.meta, value: asWritten(node) }, parent, state, info),
  },
  join: [keepAdjacent],
};

function asWritten(node: Savepoint | SavepointCode | SavepointHidden | Code | Html | Text): string {
  if (node.type === 'savepoint') return node.source;
  return 'children' in node ? node.children.map(asWritten).join('') : node.value;
}

/** A tag that touched its neighbour gets no blank line, which would end an HTML block or loosen a list. */
function keepAdjacent(left: Nodes, right: Nodes): number | undefined {
  const isTag = (node: Nodes) => node.type === 'savepoint' || node.type === 'savepointHidden';
  if (!(isTag(left) || isTag(right)) || !left.position || !right.position) return undefined;
  return right.position.start.line - left.position.end.line <= 1 ? 0 : 1;
}
