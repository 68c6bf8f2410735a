import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as bundled from '../support/cli.js';
import { folderWith, readTree } from '../support/files.js';
import { succeed } from '../support/in-process.js';
import { PRIVATE_PLACES, PRIVATE_SETTINGS } from '../support/private-places.js';

const SAVED_AS = [(text) => text, (text) => text.replaceAll('\n', '\r\n'), (text) => `\uFEFF${text}`];

/** For each place: the end of its marked word, how deep it lies, and how its files were saved. */
const plantings = fc.tuple(
  ...PRIVATE_PLACES.map(() =>
    fc.record({
      ending: fc.stringMatching(/^[A-Za-z0-9]{0,8}$/),
      folder: fc.constantFrom('', 'work/', 'My Notes/2026/'),
      save: fc.constantFrom(...SAVED_AS),
    }),
  ),
);

function filesOf(planted) {
  return planted.flatMap(({ ending, folder, save }, index) =>
    Object.entries(PRIVATE_PLACES[index](`canary${index}x${ending}`, `Open ${index}.`)).map(([name, content]) => [
      `notes/${index}/${folder}${name}`,
      typeof content === 'string' ? save(content) : content,
    ]),
  );
}

test.each(['none', 'excerpt', 'full'])('no private place reaches any output at --context %s', async (context) => {
  const property = fc.asyncProperty(plantings, async (planted) => {
    const files = Object.fromEntries(filesOf(planted));
    const cwd = folderWith({
      ...files,
      'savepoint-trail.config.json': { ...PRIVATE_SETTINGS, sources: ['notes'], context },
    });
    const { stdout } = await succeed(['list', '--format', 'json'], { cwd });
    await bundled.succeed(['build', '--site', 'https://example.org'], { cwd });
    await succeed(['collect'], { cwd });

    const output = JSON.stringify([stdout, readTree(`${cwd}/dist`), readTree(`${cwd}/content`)]);
    expect([...new Set(output.match(/canar[yi]\w*/gi))]).toEqual([]);
    const open = new Set(JSON.stringify(files).match(/Open \d+\./g));
    expect(new Set(JSON.parse(stdout).savepoints.map(({ headline }) => headline))).toEqual(open);
  });
  await fc.assert(property, { seed: context.length, numRuns: 1, endOnFailure: true });
});
