// SpecStory wraps tool traffic and thinking in elements, and does not escape what is inside. They never nest, but a
// tool's output can quote their tags, or whole histories with their labels.
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { LABEL, timeIn } from './labels.js';

const NAMES = '(tool-use|think|details)';
/** Some versions escape a stretch of a reply, with the elements in it. */
const [LT, GT] = ['(?:<|&lt;)', '(?:>|&gt;)'];
const MARKER = new RegExp(
  [
    `(?<label>${LABEL.source})`,
    `^${LT}(?<opens>${NAMES})(?= |${GT})`,
    String.raw`^(?:${LT}/details${GT})?${LT}/(?<closes>${NAMES})${GT}[^\S\n]*$`,
    String.raw`${LT}/(?<closesLast>${NAMES})${GT}(?=[^\S\n]*\n\s*(?:---\n|_\*\*|(?![^])))`,
    '^ {0,3}(?<fence>`{3,})',
  ].join('|'),
  'gm',
);
/** How many closing tags of a quoted history are looked past. */
const MAX_QUOTED = 500;

interface Marker extends Span {
  kind: 'label' | 'opens' | 'closes' | 'fence';
  /** The element's name, or the whole of a label or a fence. */
  name: string;
}

export interface Block extends Span {
  name: string;
}

/** The elements in the agent's messages, in order. */
export function findBlocks(text: string): Block[] {
  const markers = [...text.matchAll(MARKER)].map(markerOf);
  const blocks: Block[] = [];
  let [label, isFenced] = ['', false];
  const lastClosers = new Map(markers.flatMap(({ kind, name }, at) => (kind === 'closes' ? [[name, at]] : [])));
  for (let at = 0; at < markers.length; at++) {
    const { kind, name, start } = markers[at] as Marker;
    if (kind === 'label') [label, isFenced] = [name, false];
    if (kind === 'fence') isFenced = !isFenced;
    if (kind !== 'opens' || label.startsWith('_**User') || (lastClosers.get(name) ?? 0) < at) continue;
    // A reply may show the element in code of its own.
    if (isFenced && markers[at + 1]?.kind === 'fence' && markers[at + 1]?.name === markers[at - 1]?.name) continue;
    at = closerOf(markers, at, timeIn(label));
    blocks.push({ name, start, end: (markers[at] as Marker).end });
  }
  return blocks;
}

function markerOf({ 0: written, index, groups = {} }: RegExpExecArray): Marker {
  const { label, opens, closes, closesLast } = groups;
  const kind = label ? 'label' : opens ? 'opens' : (closes ?? closesLast) ? 'closes' : 'fence';
  return { kind, name: opens ?? closes ?? closesLast ?? written.trim(), start: index, end: index + written.length };
}

/**
 * The first closing tag that is not quoted. One is quoted when it stands in the output's fence and belongs to another
 * history: it has an opening tag of its own, or a spare closing tag or an earlier message follows it.
 * @param time That of the message which the element is in.
 */
function closerOf(markers: Marker[], opener: number, time: number | null): number {
  const { name } = markers[opener] as Marker;
  const quoted: number[] = [];
  let [depth, fence, isFenced] = [1, '', false];
  for (let at = opener + 1; at < markers.length && quoted.length < MAX_QUOTED; at++) {
    const marker = markers[at] as Marker;
    // Newer files make the fence longer than any inside it. In older ones, those inside come in pairs.
    if (marker.kind === 'fence' && (!isFenced || marker.name.length >= fence.length))
      [fence, isFenced] = [marker.name, !isFenced];
    if (marker.name !== name) continue;
    depth += marker.kind === 'opens' ? 1 : -1;
    if (marker.kind === 'opens') continue;

    const following = markers[at + 1];
    const nextTime = following?.kind === 'label' ? timeIn(following.name) : null;
    const elapsed = time === null || nextTime === null ? Number.NaN : nextTime - time;
    const goesOn = elapsed >= 0 && fence.length <= 3;
    const isOfAnother = depth > 0 || elapsed < 0 || fence.length > 3;
    if (goesOn || !((isFenced && isOfAnother) || isSpareAhead(markers, at, isFenced))) return at;
    quoted.push(at);
  }
  // The output was cut off in the middle of what it quoted.
  return quoted[0] ?? opener;
}

/** Whether the element closes again before it next opens. Outside a fence, a label ends the search. */
function isSpareAhead(markers: Marker[], closer: number, isFenced: boolean): boolean {
  for (let at = closer + 1; at < markers.length; at++) {
    const { kind, name } = markers[at] as Marker;
    if (name === markers[closer]?.name) return kind === 'closes';
    if (kind === 'label' && !isFenced) break;
  }
  return false;
}
