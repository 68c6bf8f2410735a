import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { seededRandom } from './archive/random.js';
import { textWriter } from './archive/text.js';

const RECORDS = 1000;
const COMMITS = 10_000;
const START_SECONDS = Date.UTC(2020, 0, 1) / 1000;

/**
 * A repository of 10,000 commits, of which every tenth adds a decision record. Half way, the records move to another
 * folder. Gives their savepoints.
 */
export function generateRecords(folder, { isDated }) {
  const text = textWriter(seededRandom(7));
  const data = (content) => `data ${Buffer.byteLength(content)}\n${content}\n`;
  const expected = [];
  const commits = Array.from({ length: COMMITS }, (_, index) => {
    const seconds = START_SECONDS + index * 3600;
    const commit = `commit refs/heads/main\ncommitter A <a@example.org> ${seconds} +0000\n${data(text.title())}`;
    if (index === COMMITS / 2 + 1) return `${commit}R adr docs/adr\n`;
    if (index % (COMMITS / RECORDS) > 0) {
      return `${commit}M 644 inline src/${index % 20}/${index % 500}.ts\n${data(text.toolOutput(9))}`;
    }
    const time = new Date(seconds * 1000).toISOString().replace('.000', '');
    const savepoint = { headline: text.title(), timestamp: isDated ? time.slice(0, 10) : time, project: 'shed' };
    const date = isDated ? `Date: ${savepoint.timestamp}\n\n` : '';
    const record = `# ${savepoint.headline}\n\n${date}## Status\n\nAccepted\n\n## Decision\n\n${text.paragraph()}\n`;
    const name = `${String(expected.push(savepoint)).padStart(4, '0')}-${text.word()}.md`;
    return `${commit}M 644 inline ${index > COMMITS / 2 ? 'docs/adr' : 'adr'}/${name}\n${data(record)}`;
  });

  mkdirSync(folder, { recursive: true });
  const git = (words, input) => execFileSync('git', words, { cwd: folder, input });
  git(['init', '--quiet', '--initial-branch=main']);
  git(['fast-import', '--quiet'], commits.join(''));
  git(['reset', '--quiet', '--hard']);
  return expected;
}
