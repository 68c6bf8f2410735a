import { CATEGORIES, COMMON, IMPERATIVES, VOCABULARY } from './words.js';

const POOL_SIZE = 20_000;
/** In the proportions in which they are drawn. */
const FUNCTIONS = Object.entries({
  declaration: 9,
  revision: 3,
  observation: 2,
  milestone: 2,
  drift_detected: 1,
  correction: 1,
  insight: 1,
  decision: 1,
}).flatMap(([name, share]) => Array(share).fill(name));

/** Writes prose, tool output and tags. The bulk is drawn from pools, which is what makes 750 MB quick to write. */
export function textWriter(random) {
  const { between, pick, times, zipf, next, hex } = random;
  const word = () => zipf(VOCABULARY);
  const words = (least, most) => times(least, most, () => (next() < 0.42 ? zipf(COMMON) : word())).join(' ');
  const sentence = () => `${capitalised(words(7, 22))}.`;
  const outputLine = () =>
    pick([
      () =>
        `${String(between(1, 900)).padStart(6)}\tconst ${word()} = await ${word()}.${word()}("${word()}", { ${word()} });`,
      () =>
        `src/${word()}/${word()}.ts:${between(1, 400)}:  if (${word()}.length < ${between(1, 99)}) return ${word()};`,
      () => ` ✓ tests/${word()}.test.js > ${words(4, 9)} (${between(1, 300)} ms)`,
      () => `${hex(7)} ${sentence()}`,
    ])();

  const sentences = Array.from({ length: POOL_SIZE }, sentence);
  const outputLines = Array.from({ length: POOL_SIZE }, outputLine);
  const paragraph = () => times(2, 5, () => pick(sentences)).join(' ');
  const block = () => {
    const chance = next();
    if (chance < 0.12) return times(2, 5, () => `- ${pick(sentences)}`).join('\n');
    if (chance < 0.17) return `\`\`\`\n${times(2, 8, () => pick(outputLines)).join('\n')}\n\`\`\``;
    return paragraph();
  };

  return {
    word,
    paragraph,
    title: () => capitalised(words(3, 6)),
    prose: (least, most) => times(least, most, block).join('\n\n'),
    toolOutput(lines) {
      const start = between(0, POOL_SIZE - lines);
      return outputLines.slice(start, start + lines).join('\n');
    },
    /** Savepoints of one project come back to the same few topics, as real ones do. */
    savepoint(project, time, topics) {
      const keywords = [...new Set(times(2, 4, () => zipf(topics)))];
      const timestamp = `${new Date(time).toISOString().slice(0, 19)}Z`;
      const headline = `${pick(IMPERATIVES)} the ${keywords[0]} ${words(4, 12)} ${word()}.`;
      const fields = {
        protocol_version: '3.2',
        category: zipf(CATEGORIES),
        function: pick(FUNCTIONS),
        timestamp,
        project,
        keywords: keywords.join(', '),
        context: sentence(),
      };
      const lines = [...Object.entries(fields).map(([key, value]) => `${key}:${value}`), `# ${headline}`];
      return { timestamp, headline, project, tag: `<Savepoint\n  ${lines.join('\n  ')}\n/>` };
    },
  };
}

function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}
