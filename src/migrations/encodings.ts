// The releases chose an encoding for each line, or for each record of a JSON document. So one bad byte garbled the
// tags beside it, and gave them other ids.
import { isUtf8 } from 'node:buffer';
import { decode, readLines } from '../files/text.js';
import type { Input } from '../files/types.js';
import type { Collector } from '../formats/reading/collector.js';
import { TagTally } from '../formats/reading/tag-tally.js';
import { mayHoldTag } from '../formats/shared/messages.js';
import type { Log } from '../formats/types.js';

/** Notes on each tagged message of a file with a bad byte how the releases read it. */
export async function noteMisdecoded(
  logs: Log[],
  input: Input,
  read: (input: Input, collector: Collector) => Promise<void>,
): Promise<void> {
  const tagged = logs.flatMap(({ messages }) => messages.filter(mayHoldTag));
  // Which of the two applied depends on the layout of the JSON, and a former id too many does no harm.
  for (const isWhole of input.kind === 'json' ? [false, true] : [false]) {
    const texts: string[] = [];
    const add = ({ messages }: Log) => void texts.push(...messages.filter(mayHoldTag).map(({ text }) => text));
    const transcoded = { ...input, report: () => {}, open: () => asReleased(input, isWhole) };
    await read(transcoded, { tags: new TagTally(), wants: () => false, add });
    if (texts.length !== tagged.length) continue;
    for (const [at, message] of tagged.entries()) if (texts[at] !== message.text) message.misdecoded ??= texts[at];
  }
}

async function* asReleased({ open }: Input, isWhole: boolean): AsyncIterable<Buffer> {
  for await (const lines of readLines({ open, report: () => {} })) {
    const texts = lines.map(({ bytes }) => decode(bytes, isWhole || !isUtf8(bytes) ? 'windows-1252' : 'utf-8'));
    yield Buffer.from(texts.join(''));
  }
}
