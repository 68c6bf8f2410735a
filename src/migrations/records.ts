// How the second release read a decision record's title, date and project. Its id was made of the first two.
import { basename } from 'node:path';
import { readTimestamp } from '../../plugins/remark-savepoint/syntax.js';
import { stringOf } from '../common/json.js';
import type { ReleasedRecord } from './types.js';

interface Section {
  title: string;
  level: number;
  text: string;
}

const NUMBERING = /^(?:\[?adr[-\s#]*\d+\]?\s*[-–—.:]?|\d+\s*[-–—.:)])\s+/i;
const DECISION = /^(?:the )?decisions?(?: outcome| made| and \w+)?$|^(?:outcome|proposal|chosen option)$/i;
const CONTEXT = /^(?:context|problem|background)/i;
const RECORDS_FOLDER =
  /(?:[\\/](?:docs?|documentation)(?:[\\/]arch\w*)?[\\/](?:adrs?|[\w-]*decision[\w-]*)[\\/][^\\/]+|(?:[\\/]\.?(?:docs?|documentation|arch|architecture|adrs?|records|(?:architectur\w+[-_])?decisions?(?:[-_](?:records|log))?))+)$/i;

/** The folder whose name it took for the project. */
export function releasedFolderOf(folder: string): string {
  return folder.replace(RECORDS_FOLDER, '');
}

/** Undefined where it saw no record. */
export function releasedRecord(
  sections: Section[],
  frontMatter: Record<string, unknown> | undefined,
  path: string,
  plainText: (markdown: string) => string,
): ReleasedRecord['former'] {
  const textOf = (value: unknown) => [value].flat(2).flatMap((one) => stringOf(one) ?? []);
  const front = new Map(
    Object.entries(frontMatter ?? {}).map(([key, value]) => [key.toLowerCase(), textOf(value).join(', ')]),
  );
  const field = (name: string) => front.get(name) || fieldIn(sections, name);
  const dateIn = (text: string | undefined) => {
    const plain = plainText(text ?? '');
    return (readTimestamp(plain) ?? readTimestamp(/\d{4}-\d\d-\d\d/.exec(plain)?.[0] ?? ''))?.timestamp;
  };

  const titled = sections.find(({ title }) => title !== '');
  const hasTitle =
    titled && titled.level <= 2 && ![DECISION, CONTEXT, /^status$/i].some((name) => name.test(titled.title));
  const title = plainText((hasTitle ? titled.title : front.get('title')) ?? '').replace(NUMBERING, '');
  const decides = sections.some((section) => section !== titled && DECISION.test(section.title));
  const signs = [decides, field('status'), sections.some((section) => CONTEXT.test(section.title))].filter(Boolean);
  if (title === '' || signs.length < 2 || !(decides || /\d{3}/.test(basename(path)))) return undefined;
  return { title, date: dateIn(field('date')) ?? dateIn(field('status')) ?? null };
}

function fieldIn(sections: Section[], name: string): string | undefined {
  const section = sections.find(({ title }) => title.toLowerCase() === name);
  if (section) return section.text.trim();
  const line = new RegExp(String.raw`^[-*+>|#\s]*[*_]*${name}[*_]*\s*(?::[*_]*|\|)[ \t]*([^|\n]+)`, 'im');
  const isAside = ({ title }: Section) => /^(?:status|meta|more info|links|notes)/i.test(title);
  const places = [...sections.slice(0, 2), ...sections.filter(isAside), ...sections.slice(-1)].map(({ text }) => text);
  return [...places, ...sections.map(({ title }) => title)]
    .map((text) => line.exec(text)?.[1])
    .find(Boolean)
    ?.trim();
}
