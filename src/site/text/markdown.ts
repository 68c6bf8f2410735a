import type { ElementContent } from 'hast';
import { sanitize } from 'hast-util-sanitize';
import { hastToHtml, markdownToHast } from 'satteri';
import type { Part, PublishedMessage } from '../../archive/types.js';
import { ALLOWED_HTML } from './allowed-html.js';
import { element, text } from './elements.js';
import { withStandIns } from './extensions.js';
import { finished, type Page } from './finish.js';
import { asQuoted, NestedTooDeeply } from './quoted.js';
import { StandIns } from './stand-ins.js';
import { asTyped } from './typed.js';

type Role = PublishedMessage['role'];

const FEATURES = { frontmatter: false, gfm: { footnotes: false } };

/** Safe HTML. A prompt is shown as typed, a reply as Markdown that keeps its line breaks, and a note as Markdown. */
export async function renderParts(parts: Part[], page: Page, role: Role = 'note'): Promise<string> {
  const runs: Part[][] = [[]];
  for (const part of parts) {
    if ('gap' in part) runs.push([]);
    else runs.at(-1)?.push(part);
  }
  const rendered = await Promise.all(runs.map((run, index) => renderRun(run, index > 0, role, page)));
  return rendered.join('<p class="omitted">Text left out</p>');
}

async function renderRun(run: Part[], followsGap: boolean, role: Role, page: Page): Promise<string> {
  const standIns = new StandIns();
  // A savepoint holds its place while the text around it is parsed, since a fence may span both.
  const placeOf = (id: string) => `\n\n${standIns.for({ kind: 'savepoint', id, written: '' })}\n\n`;
  const joined = run
    .map((part) => ('savepoint' in part ? placeOf(part.savepoint) : 'text' in part ? StandIns.clear(part.text) : ''))
    .join('');
  if (joined.trim() === '') return '';

  const source = followsGap ? withFenceReopened(joined) : joined;
  const blocks = role === 'user' ? asTyped(source, standIns) : asMarkdown(source, standIns);
  const safe = sanitize({ type: 'root', children: blocks }, ALLOWED_HTML);
  const hasMaths = standIns.insets.some(({ kind }) => kind === 'maths');
  const finishing = {
    ...page,
    standIns,
    keepsLineBreaks: role === 'assistant',
    typeset: hasMaths ? (await import('./maths.js')).typeset : undefined,
    highlighted: /(?:```|~~~) ?\w/.test(source) ? (await import('./highlight.js')).highlighted : undefined,
  };
  return hastToHtml(finished('children' in safe ? safe.children : [], finishing));
}

function asMarkdown(source: string, standIns: StandIns): ElementContent[] {
  const tree = markdownToHast(withStandIns(source, standIns), { features: FEATURES });
  try {
    return asQuoted('children' in tree ? tree.children : []);
  } catch (error) {
    if (!(error instanceof NestedTooDeeply)) throw error;
    return [element('pre', {}, [text(source)])];
  }
}

/** A cut inside a code block leaves its closing fence, which would otherwise turn the prose after it into code. */
function withFenceReopened(source: string): string {
  const fences = source.match(/^```.*/gm) ?? [];
  return fences.length % 2 === 1 && fences[0]?.trim() === '```' ? `\`\`\`\n${source}` : source;
}
