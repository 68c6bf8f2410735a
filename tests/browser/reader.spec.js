import { claudeLog, tag } from '../support/archive.js';
import { succeed } from '../support/cli.js';
import { folderWith } from '../support/files.js';
import {
  button,
  expectHead,
  logOf,
  nameThisPlace,
  openReader,
  openSavepoint,
  savePoints,
  shownMessages,
  TURNS,
} from '../support/reader.js';
import { expect, expectAccessible, hostSite, readAt, test } from './fixtures.js';

const LEFT = [/photos/, /away from home/, /rsync\?/, /mirror is simple/];
const KEPT = [/photos/, /away from home/, /restic\?/, /keeps history/, /How often/, /Every night/];
const goTo = (page, name) => page.getByRole('navigation', { name: 'Savepoints' }).getByRole('link', { name }).click();

const longChat = (length, tagged) =>
  Array.from(
    { length },
    (_, index) => `Turn ${index + 1}.\n\n${tagged.includes(index + 1) ? tag(`Point ${index + 1}.`) : ''}`,
  );

test.describe('a whole conversation', () => {
  let site;
  test.beforeAll(async () => {
    const turns = longChat(40, [40]).map((turn) => turn.replace('\n\n', '\n\nAnd more.\n\n'));
    const long = claudeLog(turns, { session: 'long' });
    site = await hostSite({ ...logOf(TURNS), 'content/long.jsonl': long }, ['--context', 'full']);
  });
  test.afterAll(() => site.close());

  test('buttons, keys, the slider and a click step the head, and a reload keeps it', async ({ page }) => {
    await readAt(page, site, 'Take snapshots with restic.');
    await button(page, 'Forward').click();
    await expectHead(page, 'How often?');
    await page.keyboard.press('ArrowRight');
    await expect(button(page, 'Forward')).toBeDisabled();
    await button(page, 'Back').click();
    await page.keyboard.press('ArrowLeft');
    await page.reload();
    await expectHead(page, 'It keeps history.');
    await page.getByRole('slider').press('Home');
    await expect(page.locator('[data-place]')).toHaveText('Message 1 of 6');

    await expect(shownMessages(page)).toHaveText(KEPT);
    const colourOf = (index) =>
      shownMessages(page)
        .nth(index)
        .evaluate((prose) => getComputedStyle(prose).color);
    expect(await colourOf(1)).not.toBe(await colourOf(0));
    await page.getByText('Every night.').click();
    await expect(page).toHaveURL(/depth=6$/);
  });

  test('the head follows the scroll, and a Save Point, a copy and a reload all take it', async ({ page }) => {
    const place = page.locator('[data-place]');
    await readAt(page, site, 'Point 40.');
    await page
      .locator('.message')
      .nth(11)
      .evaluate((message) => message.scrollIntoView());
    await expect(place).toHaveText('Message 12 of 40');
    await button(page, 'Copy up to here').click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/Turn 12\.\n\nAnd more\.\n$/);
    await nameThisPlace(page, 'Here');
    await expect(savePoints(page)).toContainText('Message 12');

    await expect(page).toHaveURL(/depth=12/);
    await page.reload();
    await expect(place).toHaveText('Message 12 of 40');
    await expect(page.getByText('Turn 12.')).toBeInViewport();
    await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
    await expect(place).toHaveText('Message 40 of 40');
  });

  test('the branch changes only for a savepoint off the path, and the browser can go back', async ({ page }) => {
    await openReader(page, site.url, 'Take snapshots with restic.');
    await goTo(page, 'Mirror with rsync.');
    await expect(shownMessages(page)).toHaveText(LEFT);
    await goTo(page, 'Keep one copy off-site.');
    await button(page, 'Forward').click();
    await expectHead(page, 'What about rsync?');
    await expectAccessible(page);

    await page.goBack();
    await expectHead(page, 'A mirror is simple.');
    await page.goBack();
    await expect(shownMessages(page)).toHaveText(KEPT);
    await page.goBack();
    await expect(page).toHaveURL(/savepoints\//);
  });

  test('a fork has a switch, which a savepoint’s excerpt leads to', async ({ page }) => {
    await openSavepoint(page, site.url, 'Mirror with rsync.');
    await expect(page.getByText('Abandoned.')).toBeVisible();
    await expect(shownMessages(page)).toHaveText(LEFT);
    await page.getByRole('link', { name: 'Take 1 of 2' }).click();
    await expectHead(page, 'What about rsync?');

    await button(page, 'Next take').click();
    await expectHead(page, '2 of 2');
    await expect(shownMessages(page)).toHaveText(KEPT);
    await expect(button(page, 'Next take')).toBeFocused();
    await button(page, 'Previous take').click();
    await button(page, 'Go to the kept branch').click();
    await expectHead(page, 'What about restic?');
  });

  test('a link to an unknown message opens the kept branch, and says so', async ({ page }) => {
    await openReader(page, site.url, 'Mirror with rsync.');
    await page.goto(page.url().replace(/branch=\w+/, 'branch=constructor'));
    await expectHead(page, 'It keeps history.');
    await expect(page.getByText('names a message that is not published')).toBeVisible();
  });

  test('a copy is the path to the head, and adds no savepoint to the chat it is pasted into', async ({ page }) => {
    await readAt(page, site, 'Take snapshots with restic.');
    await button(page, 'Copy up to here').click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(copied).toMatch(/^# Backups\n\n## Author\n\nHow should I back up the \*\*photos\*\*\?\n\n## Assistant\n/);
    expect(copied).toMatch(/Take snapshots with restic\.\n$/);
    expect(copied).not.toMatch(/rsync/);

    const cwd = folderWith({ 'content/next.jsonl': claudeLog([copied, tag('Prune weekly.')]) });
    const { stdout } = await succeed(['list', '--format', 'json'], { cwd });
    expect(JSON.parse(stdout).savepoints.map(({ headline }) => headline)).toEqual(['Prune weekly.']);
  });

  test.describe('without JavaScript', () => {
    test.use({ javaScriptEnabled: false });

    test('it shows the kept branch, and no dead controls', async ({ page }) => {
      await openSavepoint(page, site.url, 'Mirror with rsync.');
      await page.getByRole('link', { name: 'Open in the conversation' }).click();
      await expect(shownMessages(page)).toHaveText(KEPT);
      await expect(page.getByRole('button')).toHaveCount(0);
      await goTo(page, 'Take snapshots with restic.');
      await expect(page.locator(':target')).toContainText('It keeps history.');
    });
  });
});

test('gaps are marked, stepped over and copied', async ({ page }) => {
  const site = await hostSite(logOf(longChat(30, [10, 20])), ['--context', 'excerpt']);
  await readAt(page, site, 'Point 10.');
  const gaps = ['5 earlier messages left out', '4 messages left out', '9 later messages left out'];
  await expect(page.locator('.messages > .omitted')).toHaveText(gaps);
  await button(page, 'Forward').click({ clickCount: 2 });
  await expectHead(page, 'Turn 16.');
  await button(page, 'Copy up to here').click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toMatch(/Turn 11\.\n\n\*\[4 messages left out\]\*\n\n## Assistant\n\nTurn 16\.\n$/);
  site.close();
});

test('among 3,000 messages, the head is brought into view, also on a phone', async ({ page }) => {
  const site = await hostSite(logOf(longChat(3000, [10, 2500])), ['--context', 'full']);
  const head = page.locator('.message[aria-current]');
  await page.setViewportSize({ width: 360, height: 700 });
  await readAt(page, site, 'Point 2500.');
  await expect(head).toBeInViewport({ ratio: 1 });
  await goTo(page, 'Point 10.');
  await expectHead(page, 'Point 10.');
  await expect(head).toBeInViewport({ ratio: 1 });
  await page.goBack();
  await expectHead(page, 'Point 2500.');
  await expect(head).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  site.close();
});
