// Writes reStructuredText as Markdown. The library's own writer is for one site generator: it passes HTML through, and
// stops at any directive or reference that it does not know.
import * as rst from 'rst-compiler';
import { capitalised } from '../../common/wording.js';
import { INCLUDED } from './sections.js';

type Nodes = readonly rst.RstNode[];

const CODE_DIRECTIVES = ['code', 'code-block', 'sourcecode'];
const SOURCE_DIRECTIVES = ['raw', 'mermaid', 'math', 'graphviz', 'uml', 'csv-table'];
const UNSEEN_DIRECTIVES = ['contents', 'toctree', 'meta', 'sectnum', 'index', 'highlight', 'only'];

export function rstAsMarkdown(text: string): string {
  const { root } = new rst.RstToMdCompiler().parse(text, { disableWarnings: true, disableErrors: true });
  const targets = new Map(root.findAllChildren('HyperlinkTarget').map(({ label, target }) => [keyOf(label), target]));
  const lines = text.split('\n');

  const blocks = (nodes: Nodes): string => nodes.map(block).filter(Boolean).join('\n\n');
  const inlines = (nodes: Nodes): string => nodes.map(inline).join('');
  const oneLine = (nodes: Nodes): string => blocks(nodes).replace(/\s*\n\s*/g, ' ');

  function block(node: rst.RstNode): string {
    const { children } = node;
    if (node instanceof rst.RstSection) return `${'#'.repeat(Math.min(node.level, 6))} ${inlines(children)}`;
    if (node instanceof rst.RstParagraph)
      return inlines(children)
        .replace(/(?:^|\s)::$/, '')
        .replace(/::$/, ':');
    if (node instanceof rst.RstBulletList) return children.map((one) => item('- ', blocks(one.children))).join('\n');
    if (node instanceof rst.RstEnumeratedList)
      return children.map((one, at) => item(`${at + 1}. `, blocks(one.children))).join('\n');
    if (node instanceof rst.RstFieldListItem) return item('- ', `**${inlines(node.name)}:** ${blocks(node.body)}`);
    if (node instanceof rst.RstDefinitionListItem) return `**${inlines(node.term)}**\n\n${blocks(node.definition)}`;
    if (node instanceof rst.RstLiteralBlock || node instanceof rst.RstDoctestBlock) return fence(node.rawTextContent);
    if (node instanceof rst.RstBlockquote) return quote(blocks(children));
    if (node instanceof rst.RstTable) return table([...node.headRows, ...node.bodyRows].map((row) => row.children));
    if (node instanceof rst.RstDirective) return directive(node);
    if (node instanceof rst.RstFootnoteDef || node instanceof rst.RstCitationDef)
      return `\\[${node.label}\\] ${blocks(children)}`;
    if (node instanceof rst.RstTransition) return '---';
    if (!node.willRenderVisibleContent || node instanceof rst.RstComment) return '';
    return children[0]?.isInlineNode ? inlines(children) : blocks(children);
  }

  function directive(node: rst.RstDirective): string {
    const { directive: name, initContentText: argument, children, source } = node;
    if (UNSEEN_DIRECTIVES.includes(name)) return '';
    if (name === 'include' || name === 'literalinclude') return INCLUDED;
    if (CODE_DIRECTIVES.includes(name)) return fence(node.rawBodyText, argument);
    if (SOURCE_DIRECTIVES.includes(name))
      return fence(unindented(lines.slice(source.startLineIdx + 1, source.endLineIdx)), name);
    if (name === 'image' || name === 'figure')
      return `![${node.config?.getField('alt') ?? ''}](${argument})\n\n${blocks(children)}`.trim();
    const rows =
      name === 'list-table' ? children[0]?.children.map((row) => row.children[0]?.children ?? []) : undefined;
    if (rows) return table(rows);
    return quote(`**${argument || capitalised(name)}**\n\n${blocks(children)}`);
  }

  function table(rows: Nodes[]): string {
    const [header = [], ...body] = rows.map((row) => row.map((cell) => oneLine(cell.children).replaceAll('|', '\\|')));
    return [header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  }

  function inline(node: rst.RstNode): string {
    const { textContent: words } = node;
    if (node instanceof rst.RstInlineLiteral) return words.includes('`') ? `\`\` ${words} \`\`` : `\`${words}\``;
    if (node instanceof rst.RstStrongEmphasis) return `**${escaped(words)}**`;
    if (node instanceof rst.RstEmphasis) return `*${escaped(words)}*`;
    if (node instanceof rst.RstHyperlinkRef)
      return link(node.label, node.isEmbeded && !node.isAlias ? node.target : targets.get(keyOf(node.target)));
    if (node instanceof rst.RstFootnoteRef || node instanceof rst.RstCitationRef) return `\\[${words}\\]`;
    if (!(node instanceof rst.RstInterpretedText)) return escaped(words);
    const [, label = words, target = words] = /^(.+?)\s*<(.+)>$/s.exec(words) ?? [];
    if (node.role === 'doc') return link(label, `${target.replace(/\.rst$/, '')}.rst`);
    // A record's label is usually its number, by which a link finds it too.
    if (node.role === 'ref') return link(label, /^adr\W?\d+$/i.test(target) ? `${target}.rst` : undefined);
    return `*${escaped(label)}*`;
  }

  return blocks(root.docMeta ? [root.docMeta, ...root.children] : root.children);
}

function keyOf(name: string): string {
  return name.replace(/\s+/g, ' ').toLowerCase();
}

function link(label: string, target: string | undefined): string {
  const words = escaped(label.replace(/\s+/g, ' '));
  return target ? `[${words}](${target.replace(/\s/g, '').replaceAll('(', '%28').replaceAll(')', '%29')})` : words;
}

function escaped(text: string): string {
  return text.replace(/[*`]|<(?=[a-z/!])|^#/gim, '\\$&');
}

function item(marker: string, text: string): string {
  return marker + text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
}

function quote(text: string): string {
  return text.trim().replace(/^/gm, '> ');
}

function fence(code: string, language = ''): string {
  const marks = '`'.repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${marks}${language}\n${code}\n${marks}`;
}

function unindented(lines: string[]): string {
  const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines
    .map((line) => line.slice(margin))
    .join('\n')
    .trim();
}
