import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { tag } from '../support/archive.js';
import { succeed } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/files.js';
import {
  button,
  expectHead,
  importFile,
  logOf,
  nameThisPlace,
  openSavepoint,
  savePoints,
  TURNS,
} from '../support/reader.js';
import { expect, expectAccessible, hostSite, readAt, test } from './fixtures.js';

async function startBrowser(profile, launchOptions) {
  const context = await chromium.launchPersistentContext(profile, launchOptions);
  return context.newPage();
}

async function restoreFromSaved(page, site, name) {
  await page.goto(`${site.url}saved/`);
  await page.getByRole('link', { name: `Restore ${name}` }).click();
  await expect(page.getByText(`Restored “${name}”.`)).toContainText('Nothing was deleted');
}

function rebuild({ cwd }, files, context) {
  writeFiles(cwd, files);
  return succeed(['build', '--context', context], { cwd });
}

test('a Save Point outlasts a restart, a rebuild and a move to another profile', async ({
  page: cleanPage,
  launchOptions,
}) => {
  const site = await hostSite(logOf(TURNS), ['--context', 'excerpt']);
  const profile = folderWith();
  let page = await startBrowser(profile, launchOptions);

  await readAt(page, site, 'Take snapshots with restic.');
  await nameThisPlace(page, 'Chose restic', 'Check the cost.');
  await button(page, 'Forward').click();
  await button(page, 'Previous take').click();
  await expectHead(page, 'What about rsync?');
  await nameThisPlace(page, 'The other road');
  const onLeftBranch = page.url();

  await page.context().close();
  page = await startBrowser(profile, launchOptions);
  await page.goto(onLeftBranch);
  await button(page, 'Restore Chose restic').click();
  await expectHead(page, 'It keeps history.');
  await expect(page.getByText('Restored “Chose restic”.')).toContainText('later turns, other branches');
  await button(page, 'Forward').click();
  await expectHead(page, 'How often?');

  const longer = [...TURNS, 'And where to?', `A bucket.\n\n${tag('Use a bucket.')}`];
  await rebuild(site, logOf(longer), 'full');
  await restoreFromSaved(page, site, 'Chose restic');
  await expectHead(page, 'It keeps history.');
  await expect(page.locator('[data-place]')).toHaveText('Message 4 of 8');

  await rebuild(site, logOf([...longer, { text: 'What about borg?', parent: 1 }, 'It needs SSH.']), 'full');
  await restoreFromSaved(page, site, 'Chose restic');
  await expectHead(page, 'It needs SSH.');
  await expect(page.getByText('the branch that is now live')).toBeVisible();
  await button(page, 'Restore The other road').click();
  await expectHead(page, 'What about rsync?');

  await page.goto(`${site.url}saved/`);
  await expect(savePoints(page)).toHaveCount(2);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export to a file').click()]);
  const file = join(folderWith(), download.suggestedFilename());
  await download.saveAs(file);
  await page.context().close();
  expect(readFileSync(file, 'utf8')).not.toMatch(/keeps history|about rsync/);

  await cleanPage.goto(`${site.url}saved/`);
  await importFile(cleanPage, file);
  await expect(savePoints(cleanPage)).toHaveText([/The other road/, /Chose restic.*Check the cost\./]);
  await importFile(cleanPage, file);
  await expect(cleanPage.getByText('Imported 0 Save Points. 2 were already here.')).toBeVisible();
  await restoreFromSaved(cleanPage, site, 'The other road');
  await expectHead(cleanPage, 'What about rsync?');
  site.close();
});

test('a savepoint’s page makes one too, which outlasts its conversation', async ({ page }) => {
  const note = { 'content/note.md': tag('Label the disks.') };
  const site = await hostSite({ ...logOf(TURNS), ...note }, ['--context', 'full']);
  await openSavepoint(page, site.url, 'Label the disks.');
  await nameThisPlace(page, 'In a note');
  await openSavepoint(page, site.url, 'Mirror with rsync.');
  await nameThisPlace(page, 'In a chat');
  await expect(page.getByText('Saved under My Save Points.')).toBeVisible();
  await expectAccessible(page);

  await restoreFromSaved(page, site, 'In a note');
  await expect(page.locator('h1')).toHaveText('Label the disks.');
  await restoreFromSaved(page, site, 'In a chat');
  await expectHead(page, 'A mirror is simple.');
  await nameThisPlace(page, 'In the reader');
  await expect(savePoints(page)).toHaveCount(2);
  await expectAccessible(page);

  await rebuild(site, {}, 'none');
  await page.goto(`${site.url}saved/`);
  await expect(savePoints(page).first()).toContainText('Its conversation is no longer published. It stays here');
  await expect(savePoints(page).nth(1)).toContainText('Restore opens the savepoint’s page.');
  await expectAccessible(page);
  await button(page, 'Delete In the reader').click();
  await button(page, 'Delete').click();
  await expect(savePoints(page)).toHaveCount(2);
  await page.getByRole('link', { name: 'Restore In a chat' }).click();
  await expect(page.locator('h1')).toHaveText('Mirror with rsync.');

  await nameThisPlace(page, 'Without context');
  await restoreFromSaved(page, site, 'Without context');
  await expect(page.locator('h1')).toHaveText('Mirror with rsync.');
  site.close();
});

test('restoring takes the saved branch, and says what became of it', async ({ page }) => {
  const site = await hostSite(logOf(TURNS), ['--context', 'full']);
  await readAt(page, site, 'Take snapshots with restic.');
  await nameThisPlace(page, 'Restic');
  await page.getByText('Keep a copy away from home.').click();
  await nameThisPlace(page, 'Above the fork');
  await button(page, 'Previous take').click();
  await button(page, 'Restore Above the fork').click();
  await button(page, 'Forward').click();
  await expectHead(page, 'What about restic?');

  await rebuild(site, logOf([...TURNS, { text: 'And borg?', parent: 1 }, 'It is slow.']), 'full');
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
