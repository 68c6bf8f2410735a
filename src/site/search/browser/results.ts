import { shortened } from '../../../common/wording.js';
import { createHighlighter, type Highlighter } from '../../../search/highlight.js';
import type { Pattern } from '../../../search/query.js';
import { numberAmong } from '../../../search/record-number.js';
import { whyFound } from '../../../search/snippet.js';
import { latestRevisionLabel, STATUS_LABELS } from '../../../trail/labels.js';
import { dates } from '../../shared/browser/dates.js';
import { create } from '../../shared/browser/dom.js';
import { entry, headlineClass, metaLine } from '../../shared/browser/entry.js';
import { headlineNodes } from '../../shared/browser/headline.js';
import { urls } from '../../shared/browser/page.js';
import { markedIfInferred } from '../../shared/dates.js';
import { functionLabel } from '../../shared/labels.js';
import type { PageResult } from './answer.js';
import { withMarks } from './marked.js';

const LONGEST_TEXT = 400;
const MAX_SNIPPETS = 2;
/** A row says these anyway. */
const ON_SHOW = ['the project', 'the function'];

export function resultRows(results: PageResult[], terms: Pattern[]): HTMLElement[] {
  const highlight = createHighlighter({ terms });
  return results.map((result) => rowOf(result, highlight));
}

export function resultLinks(page: HTMLElement): HTMLAnchorElement[] {
  return [...page.querySelectorAll<HTMLAnchorElement>('a.headline')];
}

function rowOf(result: PageResult, highlight: Highlighter): HTMLElement {
  const day = markedIfInferred(dates.day(result), result);
  return entry(result.family, result.status, day, [...linesOf(result, highlight), statusNoteOf(result)]);
}

function linesOf({ id, kind, card, sections, isCloseInMeaning }: PageResult, highlight: Highlighter): HTMLElement[] {
  const marked = (text: string) => withMarks(text, highlight.matchesIn(text));
  const whole = sections.slice(0, 3).map((passages) => passages.map(({ text }) => text).join(', '));
  const [headline = '', keywords = '', context = ''] = whole;
  const line = (text: string) => headlineNodes(text, LONGEST_TEXT, marked);

  const found = whyFound(sections, highlight, isCloseInMeaning);
  const isOnShow = (section: number) => (whole[section]?.length ?? Infinity) <= LONGEST_TEXT;
  const snippets = found
    .filter(({ section, label }) => !isOnShow(section) && !ON_SHOW.includes(label))
    .slice(0, MAX_SNIPPETS);
  const places = [...new Set(found.map(({ label }) => label))].join(' and ');
  const facts = metaLine(
    numberAmong(sections.flat()) ?? '',
    create('bdi', {}, card.project),
    functionLabel({ function: card.function, kind }),
    keywords && create('bdi', {}, ...marked(shortened(keywords, LONGEST_TEXT))),
    places && `found in ${places}`,
  );

  return [
    create('a', { className: headlineClass(headline), href: urls.savepoint(id), dir: 'auto' }, ...line(headline)),
    ...(context ? [create('p', { dir: 'auto' }, ...line(context))] : []),
    ...snippets.map(({ text }) => create('p', { className: 'snippet', dir: 'auto' }, ...marked(text))),
    facts,
  ];
}

function statusNoteOf({ status, reason, successors, latest }: PageResult): HTMLElement | '' {
  if (status === 'standing') return '';
  const note = create('p', { className: 'status-note' }, create('strong', {}, STATUS_LABELS[status]));
  if (status === 'abandoned') note.append(' on a branch that its conversation left.');
  else if (reason) note.append(`. ${reason}`);
  else if (successors.length === 0) note.append(' by an unpublished savepoint.');
  else for (const [index, one] of successors.entries()) note.append(index > 0 ? ' and by ' : ' by ', linkTo(one));
  for (const end of latest) note.append(create('br'), `${latestRevisionLabel(end)} `, linkTo(end));
  return note;
}

function linkTo({ id, headline }: { id: string; headline: string }): HTMLElement {
  return create('a', { href: urls.savepoint(id), dir: 'auto' }, ...headlineNodes(headline));
}
