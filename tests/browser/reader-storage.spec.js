import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../support/files.js';
import { button, importFile, nameThisPlace, savePoints } from '../support/reader.js';
import { expect, expectAccessible, sampleSavepoints, test } from './fixtures.js';

const VERSION_1 = join(projectRoot, 'tests/fixtures/save-points/version-1.json');
const exported = JSON.parse(readFileSync(VERSION_1, 'utf8'));
const [first, second] = exported.savePoints;

const asFile = (value) => ({
  name: 'mine.json',
  mimeType: 'application/json',
  buffer: Buffer.from(JSON.stringify(value)),
});
const stored = (page) => page.evaluate(() => ({ ...localStorage }));

async function openWithTwo(page) {
  await page.goto('saved/');
  await importFile(page, VERSION_1);
  await expect(savePoints(page)).toHaveCount(2);
}

async function openAnySavepoint(page) {
  const [{ id }] = await sampleSavepoints();
  await page.goto(`savepoints/${id}/`);
}

test('renaming keeps text as text, and deleting asks first and says what stays', async ({ page }) => {
  await openWithTwo(page);
  await button(page, 'Rename Snapshots').click();
  await expectAccessible(page);
  await page.getByLabel('Name', { exact: true }).fill('<b>Mine</b>');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Rename <b>Mine</b>')).toBeFocused();
  await expect(savePoints(page).last()).toContainText('<b>Mine</b>');

  await button(page, 'Delete <b>Mine</b>').click();
  await expect(page.getByRole('dialog')).toContainText('your other Save Points are not deleted');
  await page.keyboard.press('Escape');
  await expect(savePoints(page)).toHaveCount(2);
  await button(page, 'Delete <b>Mine</b>').click();
  await button(page, 'Delete').click();
  await expect(savePoints(page)).toHaveText([/Before the bucket/]);
});

test('a file with one bad entry is refused whole, with the reason', async ({ page }) => {
  await page.goto('saved/');
  await importFile(page, asFile({ ...exported, savePoints: [first, { ...second, name: 7 }] }));
  await expect(page.getByText('mine.json was not imported')).toContainText(
    'Save Point 2 has a missing or wrong “name”.',
  );
  expect(await stored(page)).toEqual({});
});

test('newer and damaged values, and those of other sites, are left alone', async ({ page }) => {
  const others = {
    [`savepoint-trail:/a/b/#${first.id}`]: JSON.stringify({ ...exported, version: 2 }),
    'savepoint-trail:/a/b/#damaged': '{"format',
    [`savepoint-trail:/a/#${second.id}`]: JSON.stringify(exported),
    [`savepoint-trail:/a/b/c/#${second.id}`]: JSON.stringify(exported),
  };
  await page.goto('saved/');
  await page.evaluate((values) => Object.assign(localStorage, values), others);
  await page.reload();
  await expect(page.getByText('2 stored Save Points are damaged or from a later release.')).toBeVisible();
  await expect(savePoints(page)).toHaveCount(0);
  await importFile(page, VERSION_1);
  await expect(savePoints(page)).toHaveText([/Snapshots/]);
  expect(await stored(page)).toMatchObject(others);
});

test('two tabs keep each other’s changes', async ({ page, context }) => {
  await openWithTwo(page);
  await button(page, 'Rename Snapshots').click();

  const other = await context.newPage();
  await openAnySavepoint(other);
  await nameThisPlace(other, 'From the other tab');
  await other.goto('saved/');
  await button(other, 'Rename Snapshots').click();
  await other.getByLabel('Note').fill('Noted elsewhere');
  await button(other, 'Save').click();

  await expect(savePoints(page).filter({ hasText: 'Noted elsewhere' })).toHaveCount(1);
  await page.getByLabel('Name', { exact: true }).fill('Renamed here');
  await button(page, 'Save').click();
  await expect(savePoints(other).filter({ hasText: /Renamed here.*Noted elsewhere/ })).toHaveCount(1);
  await expect(savePoints(page)).toHaveCount(3);
});

test('full storage gives a message, undoes half an import and keeps what was typed', async ({ page }) => {
  await page.goto('saved/');
  const fillers = await page.evaluate(() => {
    // Room for one Save Point, and not for two.
    localStorage.setItem('room', 'x'.repeat(500));
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler-${size}`, 'x'.repeat(size));
      } catch {}
    }
    localStorage.removeItem('room');
    return Object.keys(localStorage).sort();
  });
  await importFile(page, VERSION_1);
  await expect(page.getByText('was not imported')).toContainText('storage for the site is full');
  expect(await page.evaluate(() => Object.keys(localStorage).sort())).toEqual(fillers);

  await openAnySavepoint(page);
  await nameThisPlace(page, 'Too much', 'x'.repeat(1000));
  await expect(page.getByRole('alert')).toContainText('storage for the site is full');
  await expect(page.getByRole('dialog').getByLabel('Name')).toHaveValue('Too much');
});

test('blocked storage gives a message', async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    });
  });
  await page.goto('saved/');
  await expect(page.getByText('This browser blocks storage')).toBeVisible();
  await openAnySavepoint(page);
  await nameThisPlace(page, 'Nowhere to go');
  await expect(page.getByRole('alert')).toContainText('This browser blocks storage');
});

test('a host that cannot be reached does not make a Save Point look unpublished', async ({ page }) => {
  await page.route('**/conversations/**', (route) => route.abort());
  await openWithTwo(page);
  await expect(savePoints(page).last()).toContainText('Its savepoint is no longer published.');
  await expect(savePoints(page).first()).not.toContainText('no longer published');
});
