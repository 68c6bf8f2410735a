// Parent links alone would split a session at every parallel tool call, hook and lost record. So messages stay
// in file order, and a branch begins only where two typed prompts follow the same point.
import { digest } from '../common/digest.js';
import { groupBy } from '../common/group.js';
import { LEFT_OUT } from '../sources/text-budget.js';
import type { Transcript, Tree, Turn } from '../sources/transcript.js';
import { newestEnd } from '../sources/weave.js';
import type { ClaudeEntry } from './claude-code-records.js';

interface Node {
  entry: ClaudeEntry;
  path: string;
  parent: Node | undefined;
  /** The record before it in its file, which stands in for a parent that is missing. */
  previous: Node | undefined;
  /** The nearest ancestor that is more than a link. */
  anchor: Node | undefined;
  /** Whether it or anything below it is a message. */
  leadsToText: boolean;
  branch?: Branch;
  /** The message that its rival prompts follow. */
  fork?: Pick<Branch, 'last'>;
}

interface Branch {
  last: Turn | undefined;
  reply?: string | null | undefined;
  /** Once other branches begin at its end, nothing more joins it. */
  hasForked?: boolean;
}

export function weaveRewinds(family: Transcript<ClaudeEntry>[]): Tree {
  const nodes = link(family);
  const takes = rivalPrompts(nodes);
  const turns: Turn[] = [];
  let latest: Branch = { last: undefined };

  for (const node of nodes) {
    const inherited = [node.parent?.branch, node.previous?.branch].find((branch) => branch && !branch.hasForked);
    const trunk = inherited ?? latest;
    node.branch = node.anchor && takes.has(node) ? forkAt(node.anchor, trunk) : trunk;
    latest = node.branch;
    addText(node, node.branch, turns);
  }
  return { turns, leaves: newestEnd(turns) };
}

/** One node for each record, however often it was copied to another file or replayed under a new id. */
function link(family: Transcript<ClaudeEntry>[]): Node[] {
  const byId = new Map<string, Node>();
  const byMoment = new Map<string, Node>();
  const nodes: Node[] = [];
  for (const { entries, path } of family.toSorted((a, b) => startOf(a) - startOf(b))) {
    let previous: Node | undefined;
    for (const written of entries) {
      const entry = withOwnId(written, byId.get(written.id)?.entry);
      const parent = entry.parent === null ? undefined : byId.get(entry.parent);
      const moment = `${entry.time} ${entry.role} ${parent?.entry.id ?? entry.parent}`;
      const replayed = entry.time === null ? undefined : byMoment.get(moment);
      let node = byId.get(entry.id) ?? (replayed?.entry.text === entry.text ? replayed : undefined);
      if (!node) {
        node = { entry, path, parent, previous, anchor: anchorFrom(parent), leadsToText: entry.role !== null };
        byMoment.set(moment, node);
        nodes.push(node);
      }
      byId.set(entry.id, node);
      previous = node;
    }
  }
  return nodes;
}

function startOf({ entries }: Transcript): number {
  return entries.find(({ time }) => time !== null)?.time ?? 0;
}

/** New words under an id that is taken are not a copy, and must not be lost as one. */
function withOwnId(entry: ClaudeEntry, namesake: ClaudeEntry | undefined): ClaudeEntry {
  const isCopy = !namesake || namesake.text.startsWith(entry.text) || [namesake.text, entry.text].includes(LEFT_OUT);
  return isCopy ? entry : { ...entry, id: `${entry.id} ${digest(entry.text)}` };
}

function anchorFrom(parent: Node | undefined): Node | undefined {
  return parent?.entry.role || parent?.entry.kind ? parent : (parent?.anchor ?? parent);
}

function rivalPrompts(nodes: Node[]): Set<Node> {
  for (const node of nodes.toReversed()) if (node.parent && node.leadsToText) node.parent.leadsToText = true;
  const prompts = nodes.filter(({ entry, anchor, leadsToText }) => entry.kind === 'prompt' && anchor && leadsToText);
  const differInTime = (takes: Node[]) => takes.some(({ entry }) => entry.time !== takes[0]?.entry.time);
  return new Set([...groupBy(prompts, ({ anchor }) => anchor).values()].filter(differInTime).flat());
}

/** The first take carries on from where its branch stood, and later takes begin at that same message. */
function forkAt(anchor: Node, trunk: Branch): Branch {
  if (!anchor.fork) trunk.hasForked = true;
  anchor.fork ??= { last: trunk.last };
  return { last: anchor.fork.last };
}

function addText({ entry, path }: Node, branch: Branch, turns: Turn[]): void {
  const { id, role, text, time, marks, reply } = entry;
  if (role === null) return;
  if (branch.last && reply && reply === branch.reply) {
    branch.last.text += '\n\n';
    const offset = branch.last.text.length;
    if (branch.last.path === path) branch.last.marks.push(...marks.map(({ line }) => ({ offset, line })));
    branch.last.text += text;
    return;
  }
  branch.last = { id, parent: branch.last?.id ?? null, role, text, time, marks: [...marks], path };
  branch.reply = reply;
  turns.push(branch.last);
}
