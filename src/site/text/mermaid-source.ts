// The drawing library reads fewer spellings than Mermaid does, and passes over the rest without a word.
import { decodeHTML } from 'entities';

const SETTINGS = /^---\n[\s\S]*?\n---$|%%\{[\s\S]*?\}%%|^[ \t]*%%.*/gm;
const STYLING = /^\s*(?:style|classDef|linkStyle|class [\w, -]+ \w+$|click|rect|accTitle|accDescr|direction)\b.*/gm;
const QUOTED = '"[^"]*"';
const SHAPE = String.raw`\[(?:${QUOTED}|[^\]\n])*\]+|\((?:${QUOTED}|[^)\n])*\)+|\{(?:${QUOTED}|[^}\n])*\}+`;
const LINK_LABEL = String.raw`\|(?:${QUOTED}|[^|\n])*\|`;
const LINK = String.raw`<?(?:-{2,}[->]|={2,}[=>]|-\.+->?)`;
const NODE = String.raw`[\p{L}\p{N}_]+(?:[-.][\p{L}\p{N}_]+)*`;
const FLOWCHART_TOKEN = new RegExp(
  [
    String.raw`(?<other>^[ \t]*(?:graph|flowchart|subgraph|end|style|classDef|class|linkStyle|click|direction)(?=[\s;]|$)[^;\n]*|:::[\w-]+)`,
    String.raw`(?<link>${LINK})\s*(?<label>${LINK_LABEL})?`,
    String.raw`(?:--|==|-\.)\s*(?<words>${QUOTED}|(?:<br ?/?>|[^\n|>])+?)\s*(?<end>-{2,}[->]|={2,}[=>]|\.+->?)`,
    `(?<node>${NODE})(?<shape>${SHAPE}|>[^\\]\\n]*\\])?`,
    ';',
  ].join('|'),
  'gmu',
);
const DECLARATION = /^[ \t]*(participant|actor) +\S+(?: +as +(.+))?/gm;
const NAME = String.raw`[\p{L}\p{N}_](?:(?! as |--?[>x)])[^\n:,>])*(?<! )`;
const ARROW = '--?(?:>>?|[x)])';
/** In a declaration, an activation or a note, and on either side of a message's arrow. */
const ACTOR = new RegExp(
  String.raw`(?<=^[ \t]*(?:participant|actor|(?:de)?activate) +|^[ \t]*[Nn]ote (?:over|\w+ of) (?:[^\n:,]+, *)?|^[^\n:]+${ARROW} *[+-]? *)${NAME}(?= *(?:[:,]|$)| as )|(?<=^[ \t]*)${NAME}(?= *${ARROW}[^\n:]*:)`,
  'gmu',
);

/** The same diagram, in the spellings that the library knows. */
export function inPlainMermaid(written: string): string {
  const source = written.trim().replace(SETTINGS, '').trim();
  if (/^(?:graph|flowchart)\b/.test(source)) return plainFlowchart(source.replace(/^(\w+)[ \t]*(?=;|$)/m, '$1 TD'));
  return (source.startsWith('sequenceDiagram') ? withOneWordActors(source) : source)
    .replace(/;[ \t]*$/gm, '')
    .replace(/^(\s*rect) .*/gm, '$1')
    .replace(/\}([o|])(?=--|\.\.)/g, '$1{');
}

/** What a drawing of it must have, or it would say less than its source. */
export function contentOf(plain: string): { words: string[]; links: number } {
  // The comment on a table's column is only a tooltip.
  const drawn = plain.replace(STYLING, '').replace(/(?<=^erDiagram[\s\S]*)^([^:\n]*)"[^"\n]*"$/gm, '$1');
  const labelled = new RegExp(`${QUOTED}|${SHAPE}|${LINK_LABEL}|(?<!:):(?!:).*`, 'g');
  const labels = (drawn.match(labelled) ?? []).join(' ').replace(/<\/?\w+\s*\/?>|\\n|:::\w+/g, ' ');
  return {
    words: decodeHTML(labels).match(/[\p{L}\p{N}]{3,}/gu) ?? [],
    links: /^(?:graph|flowchart)/.test(plain) ? (drawn.replace(labelled, '').match(/[-=.]{2,}/g)?.length ?? 0) : 0,
  };
}

/** One statement to a line, spaces around each link, and each node's label at its every mention. */
function plainFlowchart(source: string): string {
  const nodes = [...source.matchAll(FLOWCHART_TOKEN)].flatMap(({ groups }) => (groups?.node ? [groups] : []));
  const shapes = new Map(nodes.flatMap(({ node, shape }) => (shape ? [[node, shape] as const] : [])));
  return source.replace(FLOWCHART_TOKEN, (_, ...rest) => {
    const { other, link, label = '', words, end, node } = rest.at(-1);
    if (link || end) return ` ${plainLink(link ?? end)}${(words ? `|${words}|` : label).replace(/\n\s*/g, '<br>')} `;
    if (!node) return other ?? '\n';
    const shape = shapes.get(node)?.replace(/\n\s*/g, '<br>');
    if (/^[\w-]+$/.test(node)) return node + (shape ?? '');
    return `node_${nodes.findIndex((one) => one.node === node)}${shape ?? `[${node}]`}`;
  });
}

/** A name with spaces becomes an id, and the name is its label. */
function withOneWordActors(source: string): string {
  const actors = new Map<string, string>();
  const renamed = source.replace(ACTOR, (name) => {
    if (!actors.has(name)) actors.set(name, name.includes(' ') ? `actor_${actors.size}` : name);
    return actors.get(name) ?? name;
  });
  if ([...actors].every(([name, id]) => name === id)) return source;
  // Actors stand in the order of their first mention, and so all are declared anew.
  const declared = [...actors].map(([name, id]) => {
    const [, kind = 'participant', label = name] =
      [...renamed.matchAll(DECLARATION)].find(({ 0: line }) => line.trim().split(/\s+/)[1] === id) ?? [];
    return `\n${kind} ${id} as ${label}`;
  });
  return renamed.replace(DECLARATION, '').replace(/^.*/, (top) => top + declared.join(''));
}

function plainLink(link: string): string {
  const [open, closed] = link.includes('.') ? ['-.-', '-.->'] : link.includes('=') ? ['===', '==>'] : ['---', '-->'];
  return (link.startsWith('<') ? '<' : '') + (link.endsWith('>') ? closed : open);
}
