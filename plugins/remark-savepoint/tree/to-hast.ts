import { writeTime } from '../grammar/write.js';
import type { SavepointRecord } from '../record.js';

type Content = Element | { type: 'text'; value: string };

interface Element {
  type: 'element';
  tagName: string;
  properties: Record<string, string | string[]>;
  children: Content[];
}

type Row = [label: string, value: string | Element | null];

/** The `data` by which remark-rehype renders a record. All of the author's text is in text nodes, and so escaped. */
export function toHast(record: SavepointRecord, place: 'block' | 'inline'): object {
  const className = ['savepoint', record.kind === 'checkpoint' ? 'savepoint-checkpoint' : 'savepoint-tag'];
  const hProperties = { className, ...(record.function ? { dataFunction: record.function } : {}) };
  const headline = element('strong', [record.headline], 'savepoint-headline');
  const context = record.context === record.headline ? null : record.context;

  // A paragraph may hold only phrasing content.
  if (place === 'inline') {
    const details = [context, record.body].flatMap((text) => (text ? [' ', text] : []));
    return { hName: 'span', hProperties, hChildren: [headline, ...details.map(toContent)] };
  }
  const paragraphs = record.body?.split(/\n{2,}/) ?? [];
  const hChildren = [
    element('p', [headline]),
    ...(context ? [element('p', [context], 'savepoint-context')] : []),
    ...paragraphs.map((paragraph) => element('p', [paragraph], 'savepoint-body')),
    ...fieldList(rowsOf(record)),
  ];
  return { hName: 'article', hProperties, hChildren };
}

function rowsOf(record: SavepointRecord): Row[] {
  if (record.kind === 'checkpoint') return record.lines.map(({ label, value }) => [label, value]);
  return [
    ['Time', time(record)],
    ['Project', record.project],
    ['Category', record.category],
    ['Function', record.function],
    ['Keywords', record.keywords.join(', ') || null],
    ['Importance', record.importance],
    ['Confidence', record.confidence],
    ['Influence', record.influence],
    ['Supersedes', record.supersedes],
    ...Object.entries(record.extra),
  ];
}

function fieldList(rows: Row[]): Element[] {
  const groups = rows.flatMap(([label, value]) =>
    value === null ? [] : [element('div', [element('dt', [label]), element('dd', [value])])],
  );
  return groups.length === 0 ? [] : [element('dl', groups, 'savepoint-fields')];
}

function time(record: SavepointRecord): Element | null {
  const dateTime = writeTime(record);
  if (dateTime === null) return null;
  const shown = dateTime.replace(/T(\d\d:\d\d):\d\d/, ' $1').replace('Z', ' UTC');
  return { ...element('time', [shown]), properties: { dateTime } };
}

function element(tagName: string, children: (Content | string)[], className?: string): Element {
  const properties: Element['properties'] = className ? { className: [className] } : {};
  return { type: 'element', tagName, properties, children: children.map(toContent) };
}

function toContent(child: Content | string): Content {
  return typeof child === 'string' ? { type: 'text', value: child } : child;
}
