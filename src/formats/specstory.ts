import { readTimestamp } from '../../plugins/remark-savepoint/syntax.js';
import { isProse } from '../files/kinds.js';
import { parseText } from '../tags/parse-text.js';
import { describeDocument, hidesTag } from './shared/document.js';
import { elementRemover, queryIn, replyIn } from './shared/injected.js';
import { withMarks } from './shared/line-marks.js';
import { append, speech } from './shared/messages.js';
import { readProse } from './shared/prose.js';
import { timeOf } from './shared/time.js';
import type { LogMessage, TextFormat } from './types.js';

const LABEL = /^_\*\*(User|Agent|Assistant)(\s-\ssidechain)?(?:[^\n*]{1,2}\((.*)\))?\*\*_[^\S\n]*$/gm;
const TIME = /\d{4}-\d\d-\d\d \d\d:\d\d[\d:Z+-]*/;
const HISTORY = /^(.*)[\\/]\.specstory[\\/]history[\\/]/;
/** The rules between messages and between their parts, and the comments that hold their ids. */
const DIVIDERS = /^\s*<!-- message-id: .*-->|(?:^|\n)(?:\s*\n---\n)+(?=\s*$)/g;

/** With zeros, which clean text never holds, so that offsets stay as they are. */
const maskMachinery = elementRemover(['tool-use', 'think', 'details'], {
  hasAttributes: true,
  replace: (element) => '\0'.repeat(element.length),
});

/** An extension that saves the chats of several tools as Markdown. */
export const specStory: TextFormat = {
  name: 'specstory',
  tool: 'SpecStory',
  places: ['./.specstory/history'],
  claims: ({ kind, name, head }) =>
    isProse(kind) &&
    head.search(LABEL) !== -1 &&
    (HISTORY.test(name) || /<!--\W+Generated\W+by\W+SpecStory/.test(head)),
  async readText(input, account) {
    const prose = await readProse(input);
    const text = maskMachinery(prose.text);
    const labels = [...text.matchAll(LABEL)];
    const said = labels.map(({ 0: label, 1: speaker, 2: isSubagent, 3: details = '', index }, at) => {
      const [start, end] = [index + label.length, labels[at + 1]?.index ?? text.length];
      const words = text.slice(start, end).replace(/\0+/g, '').replace(DIVIDERS, '');
      const spoken = speaker === 'User' ? speech('user', queryIn(words)) : speech('assistant', replyIn(words));
      const time = timeOf(readTimestamp(TIME.exec(details)?.[0] ?? '')?.timestamp);
      return { ...(isSubagent ? speech(null, '') : spoken), time, start, end };
    });

    if (hidesTag(prose.text, said)) account(prose);
    const messages: LogMessage[] = [];
    for (const { start, end, ...message } of withMarks(prose, said, text))
      append(messages, message, message.time, message.marks);
    const heading = /^# (.*)/m.exec(text.slice(0, labels[0]?.index))?.[1] ?? '';
    const title = heading.replace(new RegExp(`\\(?${TIME.source}\\)?`), '');
    const document = describeDocument(parseText(text, input.name), prose);
    return [{ messages, session: null, title, folder: HISTORY.exec(input.name)?.[1], document }];
  },
};
