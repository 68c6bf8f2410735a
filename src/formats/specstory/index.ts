import { readTimestamp, replaceSpans, type Span, spanAt } from '../../../plugins/remark-savepoint/syntax.js';
import { groupBy } from '../../common/group.js';
import { isProse } from '../../files/kinds.js';
import { numberHistory } from '../../migrations/specstory.js';
import { parseText } from '../../tags/parse-text.js';
import { describeDocument, hidesTag } from '../shared/document.js';
import { elementRemover, queryIn, replyIn } from '../shared/injected.js';
import { withMarks } from '../shared/line-marks.js';
import { SILENCE, speech, withPicksOnTalk } from '../shared/messages.js';
import { readProse } from '../shared/prose.js';
import { timeOf } from '../shared/time.js';
import { OUTPUT_OPENING } from '../shared/tool-prompts.js';
import type { Prose, Speech, TextFormat } from '../types.js';
import { asidesIn } from './asides.js';
import { findBareTools } from './bare-tools.js';
import { type Block, findBlocks } from './blocks.js';
import { LABEL, type Section, sectionsIn, TIME, timeIn, wordsIn } from './labels.js';

const HISTORY = /^(.*)[\\/]\.specstory[\\/]history[\\/]/;
const SIGNATURE = /<!--\W+Generated\W+by\W+SpecStory|^\W*## SpecStory *$/m;
const HEADING = /^##? (?!SpecStory *$)(.*)/m;
/** Files of 2024 date a chat as its computer does. Only the United States' way says which number is the month. */
const LOCAL_TIME = /\((\d+)[/.](\d+)[/.](\d{4}),? ([\d:.]+)(\s[AP]M)?[^()]*\)$/;

/** For an element in the middle of a line, or one that never closes. It cannot reach past its own message. */
const withoutElements = elementRemover(['tool-use', 'think', 'details'], { hasAttributes: true });

/** An extension that saves the chats of several tools as Markdown. */
export const specStory: TextFormat = {
  name: 'specstory',
  tool: 'SpecStory',
  places: ['./.specstory/history'],
  claims: ({ kind, name, head }) =>
    isProse(kind) &&
    head.search(LABEL) !== -1 &&
    (HISTORY.test(name) || SIGNATURE.test(head.replace(/^\xef\xbb\xbf/, ''))),
  async readText(input, account) {
    const prose = await readProse(input);
    const blocks = findBlocks(prose.text);
    const withoutBlocks = masked(prose.text, blocks);
    const sections = sectionsIn(withoutBlocks);
    const top = prose.text.slice(0, sections[0]?.start);
    const hasElements = top.includes('Markdown v2') || blocks.some(({ name }) => name === 'tool-use');
    const replies = sections.filter(({ role }) => role === 'assistant');
    const text = masked(
      withoutBlocks,
      replies.flatMap((reply) => findBareTools(withoutBlocks, reply, hasElements)),
    );

    const heading = HEADING.exec(top)?.[1]?.trim() ?? '';
    const started = sections.some(({ details }) => TIME.test(details)) ? null : startOf(heading);
    const said = messagesIn(prose, text, sections, blocks);
    if (hidesTag(prose.text, said)) account(prose);
    return [
      {
        ...numberHistory(started === null ? said : said.map((one) => ({ ...one, time: started })), prose.text),
        session: null,
        title: heading.replace(new RegExp(`\\(?${TIME.source}\\)?|${LOCAL_TIME.source}`), ''),
        folder: HISTORY.exec(input.name)?.[1],
        document: describeDocument(parseText(text, input.name), prose),
      },
    ];
  },
};

/** Overwrites some stretches with NUL characters, so that offsets stay as they are. */
function masked(text: string, spans: Span[]): string {
  return replaceSpans(text, spans, ({ start, end }) => '\0'.repeat(end - start));
}

function startOf(heading: string): number | null {
  const [, first, second, year, clock, half = ''] = LOCAL_TIME.exec(heading) ?? [];
  if (!year) return timeIn(heading);
  const isDayFirst = Number(first) > 12;
  if (!isDayFirst && !half && Number(second) <= 12) return null;
  const [month, day] = isDayFirst ? [second, first] : [first, second];
  return timeOf(readTimestamp(`${year}-${month}-${day} ${clock}${half}`)?.timestamp);
}

/** Each section's talk, and after it the plans and answers that its tools hold. */
function messagesIn(prose: Prose, text: string, sections: Section[], blocks: Block[]) {
  const blocksIn = groupBy(blocks, ({ start }) => spanAt(sections, start));
  const talk = sections.map((section) => ({ ...section, ...speechIn(section, text) }));
  const messages = withMarks(prose, talk, text).flatMap((message, at) => {
    const tools: Block[] = (!message.isSubagent && blocksIn.get(sections[at])) || [];
    const asides = tools.flatMap(({ start, end }) => {
      const { plan, typed, picks } = asidesIn(prose.text.slice(start, end));
      const own = [{ ...plan, ...(picks.length > 0 && { picks }) }, typed].filter((one) => one.role || one.picks);
      return own.flatMap((one) => withMarks(prose, [{ ...one, isAside: true as const, start, end }]));
    });
    return [message, ...asides].map(({ start, role, text, marks, isAside, picks }) => ({
      ...{ start, role, text, marks, time: timeIn(message.details) },
      ...(isAside && { isAside }),
      ...(picks && { picks }),
    }));
  });
  return withPicksOnTalk(messages);
}

function speechIn(section: Section, text: string): Speech {
  // Claude Code gives its own notices, such as errors, this name of a model.
  if (section.isSubagent || section.details.startsWith('<synthetic>')) return SILENCE;
  const words = withoutElements(wordsIn(text, section))
    .trimEnd()
    .replace(/\n *\n---$/, '');
  if (section.role === 'assistant') return speech('assistant', replyIn(words));
  return OUTPUT_OPENING.test(words) ? SILENCE : speech('user', queryIn(words));
}
