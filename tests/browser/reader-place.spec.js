import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tag } from '../support/archive.js';
import { succeed } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/files.js';
import {
  button,
  expectHead,
  importFile,
  logOf,
  nameThisPlace,
  openReader,
  savePoints,
  TURNS,
} from '../support/reader.js';
import { expect, hostSite, test } from './fixtures.js';

const place = (page) => page.locator('[data-place]');

test('the head follows the scroll, and a Save Point, a copy and a reload all take it', async ({ page }) => {
  const turns = Array.from(
    { length: 40 },
    (_, index) => `Turn ${index + 1}.\n\nAnd more.${index === 39 ? tag('End.') : ''}`,
  );
  const site = await hostSite(logOf(turns), ['--context', 'full']);
  await openReader(page, site.url, 'End.');
  await page
    .locator('.message')
    .nth(11)
    .evaluate((message) => message.scrollIntoView());
  await expect(place(page)).toHaveText('Message 12 of 40');
  await button(page, 'Copy up to here').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/Turn 12\.\n\nAnd more\.\n$/);
  await nameThisPlace(page, 'Here');
  await expect(savePoints(page)).toContainText('Message 12');

  await expect(page).toHaveURL(/depth=12/);
  await page.reload();
  await expect(place(page)).toHaveText('Message 12 of 40');
  await expect(page.getByText('Turn 12.')).toBeInViewport();
  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  await expect(place(page)).toHaveText('Message 40 of 40');
  site.close();
});

test('restoring takes the saved branch, and says what became of it', async ({ page }) => {
  const site = await hostSite(logOf(TURNS), ['--context', 'full']);
  await openReader(page, site.url, 'Take snapshots with restic.');
  await nameThisPlace(page, 'Restic');
  await page.getByText('Keep a copy away from home.').click();
  await nameThisPlace(page, 'Above the fork');
  await button(page, 'Previous take').click();
  await button(page, 'Restore Above the fork').click();
  await button(page, 'Forward').click();
  await expectHead(page, 'What about restic?');

  writeFiles(site.cwd, logOf([...TURNS, { text: 'And borg?', parent: 1 }, 'It is slow.']));
  await succeed(['build', '--context', 'full'], { cwd: site.cwd });
  await page.reload();
  await button(page, 'Restore Restic').click();
  await expectHead(page, 'It is slow.');
  await page.getByRole('link', { name: 'Go to the message that you saved' }).click();
  await expectHead(page, 'It keeps history.');

  await page.goto(`${page.url().split('?')[0]}?restore=unknown`);
  await expect(page.getByText('nothing was restored')).toBeVisible();
  await button(page, 'Close this notice').click();
  await expect(page.getByText('nothing was restored')).toBeHidden();

  await page.goto(`${site.url}saved/`);
  await expect(savePoints(page).first()).toContainText('Backups · Message 2');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export to a file').click()]);
  const file = join(folderWith(), 'changed.json');
  writeFileSync(file, readFileSync(await download.path(), 'utf8').replace('"Restic"', '"Borg"'));
  await importFile(page, file);
  await expect(page.getByText('Imported 0 Save Points. 1 was already here. Ignored the file’s “Borg”')).toBeVisible();
  site.close();
});
