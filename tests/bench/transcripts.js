import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from './archive/random.js';
import { textWriter } from './archive/text.js';

const FILES = 8;
const FILE_BYTES = 3_750_000;
const TAGS_PER_FILE = 5;
const START = Date.UTC(2025, 0, 1);

/** 30 MB of chats saved as Markdown, with the headings, lists and code that replies have. Gives their savepoints. */
export function generateTranscripts(folder) {
  const random = seededRandom(6);
  const text = textWriter(random);
  const expected = [];
  const code = () => `\`\`\`ts\n${text.toolOutput(random.between(3, 20))}\n\`\`\``;
  const blocks = [
    () => text.prose(1, 2),
    () => text.prose(1, 2),
    () => `### ${text.title()}\n\n${text.paragraph()} See \`${text.word()}\`.`,
    () => `${text.title()}:\n${code()}`,
    () => `1. ${text.title()}:\n${code().replace(/^/gm, '   ')}\n2. ${text.title()}.`,
  ];
  const exchange = () => {
    const reply = random.times(2, 6, () => random.pick(blocks)()).join('\n\n');
    return `**User:**\n\n${text.paragraph()}\n\n**Assistant:**\n\n${reply}\n\n`;
  };

  mkdirSync(folder, { recursive: true });
  for (let file = 0; file < FILES; file++) {
    let chat = `# ${text.title()}\n\n`;
    for (let tags = 1; tags <= TAGS_PER_FILE; tags++) {
      while (chat.length < (FILE_BYTES * tags) / TAGS_PER_FILE) chat += exchange();
      const { tag, ...savepoint } = text.savepoint('chats', START + expected.length * 3_600_000, ['grid', 'roof']);
      expected.push(savepoint);
      chat += `${tag}\n\n`;
    }
    writeFileSync(join(folder, `chat-${file}.md`), chat);
  }
  return expected;
}
