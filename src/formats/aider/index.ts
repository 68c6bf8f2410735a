import { dirname } from 'node:path';
import { spanAt } from '../../../plugins/remark-savepoint/syntax.js';
import { groupBy } from '../../common/group.js';
import { isProse } from '../../files/kinds.js';
import { releasedAiderMessages } from '../../migrations/aider.js';
import { numberAsReleased } from '../../migrations/numbered.js';
import { parseText } from '../../tags/parse-text.js';
import { describeDocument, hidesTag } from '../shared/document.js';
import { withMarks } from '../shared/line-marks.js';
import { SILENCE } from '../shared/messages.js';
import { readProse } from '../shared/prose.js';
import { timeOf } from '../shared/time.js';
import type { TextFormat } from '../types.js';
import { maskOutput } from './output.js';
import { type Turn, turnsIn } from './turns.js';

/** A confirmation that is answered for a whole group, and the prompts that `/lint` and `/help` write. */
const OWN_PROMPT =
  /^.* \(Y\)es\/\(N\)o\S*(?: .*)? \[\w+\]: \w+$|^# (?:Fix any errors below|Question: .*\n+# Relevant docs)/;
const HANDS_OVER = /^> Edit the files\?.*: y\w*\s*$/m;

/** One file holds every chat in a repository. */
export const aider: TextFormat = {
  name: 'aider',
  tool: 'Aider',
  places: ['./.aider.chat.history.md'],
  claims: ({ kind, name, head }) =>
    isProse(kind) &&
    (name.endsWith('.aider.chat.history.md') || /^(?:\xef\xbb\xbf)?\s*# aider chat started at /.test(head)),
  async readText(input, account) {
    const prose = await readProse(input);
    const text = maskOutput(prose.text);
    const turns = turnsIn(text);
    const said = turns.flatMap((turn, at) => [
      isTyped(turn, turns[at - 1], prose.text) ? turn.prompt : { ...turn.prompt, ...SILENCE },
      turn.reply,
    ]);
    if (hidesTag(prose.text, said)) {
      account({ ...prose, text: prose.text.replace(/^#### .*/gm, (line) => ' '.repeat(line.length)) });
    }

    const document = describeDocument(parseText(text, input.name), prose);
    const openings = turns.filter(({ started }, at) => started !== undefined || at === 0);
    const chats = openings.map(({ prompt }, at) => ({ ...prompt, end: openings[at + 1]?.prompt.start ?? text.length }));
    const byChat = <Item extends { start: number }>(items: Item[]) =>
      groupBy(items, ({ start }) => spanAt(chats, start));
    const [present, released] = [byChat(withMarks(prose, said)), byChat(releasedAiderMessages(prose.text))];
    return chats.map((chat, at) => {
      const time = timeOf(openings[at]?.started?.trim());
      const messages = numberAsReleased(
        (present.get(chat) ?? []).map(({ end: _, ...message }) => ({ ...message, time })),
        (released.get(chat) ?? []).map((message) => ({ ...message, time })),
      );
      return { messages, session: null, folder: dirname(input.name), document };
    });
  },
};

/** Aider logs whatever it sends to a model as a prompt: a question again without its command, or the architect's plan. */
function isTyped({ prompt, marked }: Turn, before: Turn | undefined, text: string): boolean {
  if (OWN_PROMPT.test(prompt.text)) return false;
  if (!before || marked.startsWith('#### /')) return true;
  const repeats = (earlier: string) => earlier.replace(/\s/g, '') === prompt.text.replace(/\s/g, '');
  if (before.reply.text === '') return !(before.marked.startsWith('#### /') && repeats(before.prompt.text));
  return !repeats(before.reply.text) && !HANDS_OVER.test(text.slice(before.reply.start, before.reply.end));
}
