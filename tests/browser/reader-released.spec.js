// Save Points that the first release exported from a site of these very sources, which are now read better.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../support/files.js';
import { button, expectHead, importFile, savePoints } from '../support/reader.js';
import { expect, hostSite, test } from './fixtures.js';

const SOURCES = join(projectRoot, 'tests/fixtures/save-points/moved');
const EXPORTED = `${SOURCES}.json`;

test('a Save Point of the first release opens its message where that is now, or says that it cannot', async ({
  page,
}) => {
  const site = await hostSite({}, [SOURCES, '--context', 'full']);
  const restore = async (name) => {
    await page.goto(`${site.url}saved/`);
    await page.getByRole('link', { name: `Restore ${name}`, exact: true }).click();
  };
  await page.goto(`${site.url}saved/`);
  await importFile(page, EXPORTED);
  await expect(savePoints(page)).toHaveCount(6);

  for (const [name, words, place] of [
    ['Second chat', 'Which hose?', 'Message 1 of 2'],
    ['Savepoint in the second chat', 'Buy a short hose.', 'Message 2 of 2'],
    ['Copy', 'And the roof?', 'Message 3 of 6'],
    ['After the copies', 'And the door?', 'Message 5 of 6'],
  ]) {
    await restore(name);
    await expect(page.getByText(`Restored “${name}”. Nothing was deleted`)).toBeVisible();
    await expectHead(page, words);
    await expect(page.locator('[data-place]')).toHaveText(place);
  }
  await restore('Untagged chat');
  await expect(page.getByText('“Untagged chat” could not be placed')).toBeVisible();
  await expect(savePoints(page)).toHaveText([/Untagged chat/, /First chat/]);
  await button(page, 'Restore First chat').click();
  await expectHead(page, 'Which soil?');

  await page.goto(`${site.url}saved/`);
  await expect(savePoints(page)).toHaveCount(6);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export to a file').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toBe(readFileSync(EXPORTED, 'utf8'));
  site.close();
});
