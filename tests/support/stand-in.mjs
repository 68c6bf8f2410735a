// Stands in for a model. It saves its prompt, and answers with each of `model.json`'s decisions whose `when` is in the chat.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.env.STAND_IN ?? process.cwd();
const prompt = readFileSync(0, 'utf8');
const call = { prompt, args: process.argv.slice(2), cwd: process.cwd(), files: readdirSync('.') };
appendFileSync(join(folder, 'calls.txt'), `${JSON.stringify(call)}\n`);

const { decisions = [], failOn, hangOn, babbleOn } = JSON.parse(readFileSync(join(folder, 'model.json'), 'utf8'));
const chat = prompt.slice(prompt.indexOf('<chat>'));
const idOf = (headline) =>
  prompt
    .split('\n')
    .find((line) => line.endsWith(`: ${headline}`))
    ?.split(/[ :]/)[1];
if (failOn && chat.includes(failOn)) {
  console.error('Rate limit reached.');
  process.exit(3);
} else if (hangOn && chat.includes(hangOn)) {
  console.log('Thinking hard');
  setInterval(() => {}, 1000);
} else if (babbleOn && chat.includes(babbleOn)) {
  console.log('What a lovely chat!');
} else {
  const found = decisions
    .filter(({ quote, when = quote }) => chat.includes(when))
    .map(({ replaces, ...decision }) => ({ supersedes: replaces && idOf(replaces), ...decision }));
  console.log(
    `Here you are [as asked]:\n\`\`\`json\n${JSON.stringify({ decisions: found }, null, 1)}\n\`\`\`\nAnything else?`,
  );
}
