import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tag } from '../support/archive.js';
import { expect, expectAccessible, hostSite, sampleSavepoints, test } from './fixtures.js';

const on = (day) => `2026-${day}T12:00:00Z`;
const shed = (headline, day, fields) => tag(headline, { project: 'shed', timestamp: on(day), ...fields });
const revision = { function: 'revision', keywords: 'roof, covering' };
const MARKUP = 'Paint it <img src=x onerror=alert(1)> green.';
const NOTES = [
  shed('Cover the roof with felt.', '01-10', { id: 'felt', keywords: 'roof, covering', importance: 'High' }),
  shed('Cover the roof with tin.', '03-10', { ...revision, supersedes: 'felt', context: 'Felt tore in a gale.' }),
  shed('Cover the roof with slate, not tin.', '06-10', revision),
  shed(MARKUP, '08-10', { category: 'finish' }),
  shed('Buy a padlock.', '', { timestamp: null }),
  ...Array.from({ length: 50 }, (_, second) =>
    tag(`Sow tray ${second}.`, {
      project: 'garden',
      timestamp: `2026-05-01T10:00:${String(second).padStart(2, '0')}Z`,
    }),
  ),
  ...Array.from({ length: 38 }, (_, index) =>
    tag(`Begin job ${index}.`, { project: `work-${10 + index}`, function: 'milestone', timestamp: on('04-01') }),
  ),
];

let site;
let ids;

test.beforeAll(async () => {
  site = await hostSite({ 'content/private-folder/notes.md': NOTES.join('\n\n') });
  const { savepoints } = JSON.parse(readFileSync(join(site.dist, 'savepoints.json'), 'utf8'));
  const idOf = (words) => savepoints.find(({ headline }) => headline.includes(words)).id;
  const words = { felt: 'felt', tin: 'with tin', slate: 'slate', paint: 'Paint', tray: 'tray 25', job: 'job 37' };
  ids = Object.fromEntries(Object.entries(words).map(([name, text]) => [name, idOf(text)]));
});
test.afterAll(() => site.close());

const chart = (page) => page.getByRole('application');
const card = (page) => page.getByRole('region', { name: 'Selected savepoint' });
const headline = (page) => card(page).getByRole('heading');
const summary = (page) => page.locator('.chart-summary');
const ring = (page) => page.locator('.ring.selected');
const button = (page, name) => page.getByRole('button', { name, exact: true });
const param = (page, name) => new URL(page.url()).searchParams.get(name);
const timeIn = (page, name) => Date.parse(`${param(page, name)}Z`);
const daysShown = (page) => (timeIn(page, 'to') - timeIn(page, 'from')) / 86_400_000;
const SPRING = 'from=2026-03-01T00:00&to=2026-06-01T00:00';

async function open(page, query = '') {
  await page.goto(`${site.url}trail/${query && `?${query}`}`);
  await expect(page.locator('[data-chart]:not([aria-busy]):is([data-drawn], [data-list])')).toBeVisible();
}

async function centreOf(locator) {
  await expect(locator).toBeVisible();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

const mark = (page, id) => page.locator(`.mark[data-id="${id}"]`);
const standing = (page) => page.locator('.chart .stands');
const rowOf = (page, id) => page.locator('.row', { has: mark(page, id) });

async function findMark(page, id) {
  await open(page);
  return centreOf(mark(page, id));
}

/** The pairs of texts that overlap, among those on the screen. */
function overlapsIn(page, selector) {
  return page.locator(selector).evaluateAll((texts) => {
    const boxes = texts.map((text) => ({ text: text.textContent, box: text.getBoundingClientRect() }));
    const overlap = ({ box: a }, { box: b }) =>
      a.left < b.right && b.left < a.right && a.top + 4 < b.bottom && b.top + 4 < a.bottom;
    return boxes.flatMap((a, index) =>
      boxes
        .slice(index + 1)
        .filter((b) => overlap(a, b))
        .map((b) => [a.text, b.text]),
    );
  });
}

const headlinesOnScreen = (page) =>
  standing(page).evaluateAll(
    (texts) => texts.filter((text) => text.getBoundingClientRect().bottom < innerHeight).length,
  );

async function drag(page, [x, y], distance) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + distance, y, { steps: 4 });
  await page.mouse.up();
}

test('a row tells its matter in words, and the sample’s first screen has a dozen, none overlapping', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await open(page);
  await expect(rowOf(page, ids.felt).locator('text')).toHaveText([
    'Cover the roof with slate, not tin.',
    '10 Jun 2026 · replaced 1 decision, possibly revises 1 more',
    'Cover the roof with felt',
  ]);
  await expect(rowOf(page, ids.paint)).toContainText(MARKUP);
  await page.goto('trail/');
  await expect(page.locator('[data-drawn]')).toBeVisible();
  expect(await headlinesOnScreen(page)).toBeGreaterThanOrEqual(12);
  expect(await overlapsIn(page, '.chart-stage text')).toEqual([]);
  await expect(page.locator('canvas')).toHaveCount(0);
});

test('a mark shows its headline under the pointer, is selected by a click, and opens', async ({ page }) => {
  const [x, y] = await findMark(page, ids.tin);
  await page.mouse.move(x + 5, y + 3);
  await expect(page.locator('.chart-tip')).toContainText('Cover the roof with tin.');
  await page.mouse.click(x + 5, y + 3);
  await expect(card(page)).toContainText('Felt tore in a gale.');
  expect(param(page, 'selected')).toBe(ids.tin);
  await card(page).getByRole('link', { name: 'Open savepoint' }).click();
  await expect(page).toHaveURL(`${site.url}savepoints/${ids.tin}/`);
  await page.goBack();
  await expect(headline(page)).toHaveText('Cover the roof with tin.');
});

test('a selection lights its whole lineage, solid where stated and dashed where inferred', async ({ page }) => {
  await open(page, `selected=${ids.felt}`);
  await expect(page.locator('.chart .ring')).toHaveCount(3);
  await expect(rowOf(page, ids.felt).locator('.stated')).toHaveCSS('stroke-dasharray', 'none');
  await expect(rowOf(page, ids.felt).locator('.inferred')).toHaveCSS('stroke-dasharray', '4px, 3px');
  await card(page).getByRole('link', { name: 'Cover the roof with tin.' }).click();
  await expect(card(page)).toContainText(/Possibly revised by Cover the roof with slate.*inferred: shares/);
  await expectAccessible(page);
});

test('as of a day, a savepoint has the status that it had then', async ({ page }) => {
  await open(page, `project=shed&selected=${ids.felt}`);
  await expect(card(page)).toContainText('Superseded by');
  await page.getByLabel('As of').fill('2026-03-09');
  await expect(card(page)).toContainText('Stood on 9 Mar 2026');
  await expect(card(page)).not.toContainText('No later revision');
  await expect(standing(page)).toHaveText(['Cover the roof with felt.']);
  await expect(card(page)).not.toContainText('tin');
  await expect(summary(page)).toContainText('As of 9 Mar 2026, 1 had been made and 1 stood, leaving out 1 undated.');
  await page.getByLabel('As of').fill('2026-03-10');
  await expect(card(page)).toContainText('Superseded by');

  const axis = await page.locator('.chart-axis').boundingBox();
  const [from, [to]] = [await centreOf(page.locator('.chart-as-of-handle')), await centreOf(mark(page, ids.slate))];
  await drag(page, from, to - from[0]);
  await expect.poll(() => param(page, 'as-of')).toMatch(/^2026-06/);
  expect(await page.locator('.chart-axis').boundingBox()).toEqual(axis);
  await button(page, 'Clear the date').click();
  await expect(page.locator('.as-of-line')).toHaveCount(0);
});

test('the trail plays through time, unless motion is reduced', async ({ page }) => {
  await page.clock.install();
  await open(page, 'project=shed');
  await button(page, 'Play').click();
  await expect(standing(page)).toHaveText(['Cover the roof with felt.']);
  await page.clock.runFor(750);
  await button(page, 'Pause').click();
  expect(await page.getByLabel('As of').inputValue()).toMatch(/^2026-0[36]-10$/);
  await button(page, 'Play').click();
  await page.clock.runFor(3000);
  await expect(page.getByLabel('As of')).toHaveValue('');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(button(page, 'Play')).toBeHidden();
});

test('the view is saved as an SVG file with its words and colours', async ({ page }) => {
  await open(page, 'project=shed');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as SVG').click()]);
  const svg = readFileSync(await download.path(), 'utf8');
  const parsed = await page.evaluate((text) => {
    const file = new DOMParser().parseFromString(text.replace(/<style>.*<\/style>/s, ''), 'image/svg+xml');
    return { words: file.documentElement.textContent, fill: file.querySelector('.stands').getAttribute('fill') };
  }, svg);
  expect(parsed).toEqual({ words: expect.stringContaining(MARKUP), fill: 'rgb(31, 29, 26)' });
  expect(svg).toContain('data:font/woff2;base64,');
});

test('the selection’s buttons step along the lane, and set the as-of day', async ({ page }) => {
  await open(page, `selected=${ids.felt}`);
  await button(page, 'Next in the row').press('Enter');
  await expect(headline(page)).toHaveText('Cover the roof with tin.');
  await expect(button(page, 'Next in the row')).toBeFocused();
  await button(page, 'As of this day').click();
  await expect(page.getByLabel('As of')).toHaveValue('2026-03-10');
  await page.keyboard.press('Escape');
  await expect(chart(page)).toBeFocused();
});

test('filters combine, and Back undoes them one at a time', async ({ page }) => {
  await open(page);
  await expect(summary(page)).toHaveText('93 savepoints in 40 projects.');
  const steps = [
    ['project', 'shed', '5 of 93'],
    ['function', 'declaration', '3 of 93'],
    ['category', 'design', '2 of 93'],
    ['importance', 'high', '1 of 93'],
  ];
  for (const [filter, value, share] of steps) {
    await page.getByLabel(`Filter by ${filter}`).selectOption(value);
    await expect(page.locator('#announcer')).toContainText(share);
  }
  await page.reload();
  for (const [filter, value, share] of steps.toReversed()) {
    await expect(summary(page)).toContainText(share);
    await expect(page.getByLabel(`Filter by ${filter}`)).toHaveValue(value);
    await page.goBack();
  }
  await expect(summary(page)).toHaveText('93 savepoints in 40 projects.');
});

test('a URL that makes no sense says so, and offers a way out', async ({ page }) => {
  await open(page, 'project=__proto__&from=soon&as-of=2026-02-30');
  await expect(summary(page)).toHaveText('No savepoint matches.');
  await button(page, 'Clear filters').click();
  await expect(summary(page)).toHaveText('93 savepoints in 40 projects.');
  await open(page, 'selected=gone');
  await expect(summary(page)).toContainText('is not on the trail');
  for (const query of ['from=2030-01-01', 'list=1&to=2001-01-01', 'list=1&as-of=2001-01-01']) {
    await open(page, query);
    await button(page, 'Show everything').click();
    await expect(summary(page)).toHaveText('93 savepoints in 40 projects.');
  }
});

test('the rest of a project opens, and only the rows in view are drawn', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: /more in garden/ }).click();
  expect(param(page, 'open')).toBe('garden');
  expect(await standing(page).count()).toBeLessThan(30);
  await expectAccessible(page);
  await page.goBack();
  await expect(page.getByRole('button', { name: /more in garden/ })).toBeVisible();
});

test('the wheel scrolls the page, and zooms only with Ctrl', async ({ page }) => {
  await open(page);
  await page.mouse.move(700, 500);
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(200);
  expect(param(page, 'from')).toBeNull();
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await expect.poll(() => daysShown(page)).toBeLessThan(200);
});

test('dragging pans, and Back returns', async ({ page }) => {
  await open(page, SPRING);
  await drag(page, [500, 500], -60);
  await expect.poll(() => timeIn(page, 'from')).toBeGreaterThan(Date.parse('2026-03-10'));
  expect(timeIn(page, 'to')).toBeGreaterThan(Date.parse('2026-06-05'));
  await page.goBack();
  await expect.poll(() => param(page, 'from')).toBe('2026-03-01T00:00');
  await button(page, 'Fit').click();
  expect(param(page, 'from')).toBeNull();
});

test('savepoints too close to draw apart are one cell, which a click opens', async ({ page }) => {
  await open(page);
  const { x, y, height } = await page.locator('.cells').first().boundingBox();
  await page.mouse.move(x + 3, y + height / 2);
  await expect(page.locator('.chart-tip')).toContainText(/\d savepoints/);
  await page.mouse.click(x + 3, y + height / 2);
  await expect(summary(page)).toContainText(/ \d in view/);
  await expect(
    standing(page)
      .filter({ hasText: /Sow tray \d+\./ })
      .first(),
  ).toBeVisible();
});

test('a link to a savepoint gives it a row, and scrolls until it and its card are in view', async ({ page }) => {
  for (const [id, words] of [
    [ids.job, 'Begin job 37.'],
    [ids.tray, 'Sow tray 25.'],
  ]) {
    await open(page, `selected=${id}`);
    await expect(headline(page)).toHaveText(words);
    await expect(rowOf(page, id)).toContainText(words);
    await expect(ring(page)).toBeInViewport();
    await expect(card(page)).toBeInViewport({ ratio: 1 });
    expect((await centreOf(ring(page)))[1]).toBeLessThan((await card(page).boundingBox()).y);
  }
});

test('the chart is one tab stop, whose keys reach every savepoint and announce it', async ({ page }) => {
  await open(page);
  await button(page, 'Fit').focus();
  await page.keyboard.press('Tab');
  await expect(chart(page)).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(page.getByText('Keys', { exact: true })).toBeFocused();
  await page.keyboard.press('Shift+Tab');

  const walk = [
    [
      'ArrowRight',
      'with felt. declaration. 10 January 2026, 12:00 UTC. Superseded. 3 savepoints in its lineage. 1 of 3',
    ],
    ['ArrowLeft', 'This is the first in its row.'],
    ['End', 'slate'],
    ['[', 'with tin'],
    [']', 'slate'],
    ['Space', 'shed has no more to show'],
    ['ArrowDown', 'Paint it'],
    ['ArrowDown', 'Buy a padlock. declaration. Undated. No later revision is recorded.'],
  ];
  for (const [key, words] of walk) {
    await page.keyboard.press(key);
    await expect(page.locator('#announcer')).toContainText(words);
  }
  expect((await centreOf(ring(page)))[0]).toBeGreaterThan(
    (await page.locator('.caption', { hasText: 'Undated' }).boundingBox()).x,
  );
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Buy a padlock.');
});

test('the list holds what the chart shows, with markup as text', async ({ page }) => {
  await open(page);
  await button(page, 'Show as a list').click();
  const entries = page.locator('.chart-list li');
  await expect(entries).toHaveCount(50);
  await button(page, 'Later').click();
  await expect(entries).toHaveCount(43);
  await expect(page.getByRole('link', { name: MARKUP })).toHaveAttribute('href', `/savepoints/${ids.paint}/`);
  await open(page, 'list=1&project=shed&as-of=2026-04-01');
  await expect(entries).toHaveText([/felt.*Superseded by/, /tin.*Supersedes/]);
  await expect(entries.last()).not.toContainText('slate');
  await expectAccessible(page);
});

test('Back returns to the place in the list', async ({ page }) => {
  await open(page, 'list=1');
  const link = page.locator('.chart-list .headline').nth(40);
  await link.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await link.click();
  await expect(page).toHaveURL(/savepoints/);
  await page.goBack();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(place);
});

test('a search shows only its matches, until it is cleared', async ({ page }) => {
  await open(page, 'q=roof');
  await expect(page.getByText('Showing only the matches for “roof”.')).toBeVisible();
  await expect(summary(page)).toHaveText('3 of 93 savepoints in 1 project.');
  await button(page, 'Clear the search').click();
  await expect(summary(page)).toHaveText('93 savepoints in 40 projects.');
  await page.goBack();
  await expect(summary(page)).toContainText('3 of 93');
});

test('what cannot be loaded is explained', async ({ page }) => {
  await page.route('**/pagefind/**', (route) => route.abort());
  await page.route('**/trail-text/**', (route) => route.abort());
  await open(page, `q=roof&selected=${ids.felt}`);
  await expect(page.locator('.chart-search')).toContainText('failed, so it hides nothing');
  await expect(card(page)).toContainText('Its text could not be loaded.');
  await page.route('**/trail.json', (route) => route.abort());
  await page.reload();
  await expect(page.getByRole('main')).toContainText('The trail’s data could not be loaded.');
  await expect(page.getByRole('region', { name: 'Overview of the trail' })).toBeVisible();
});

test('the page holds no savepoint, and its data no path', () => {
  const read = (file) => readFileSync(join(site.dist, file), 'utf8');
  expect(read('trail/index.html')).not.toContain(ids.felt);
  expect(read('trail.json') + read('trail-text/0.json')).not.toMatch(/private-folder|notes\.md/);
});

test('the home page’s overview leads to a project’s trail, under a base', async ({ page }) => {
  const savepoints = await sampleSavepoints();
  const { project } = savepoints[0];
  const count = savepoints.filter((savepoint) => savepoint.project === project).length;
  await page.goto('');
  await page.getByRole('link', { name: `${project}, ${count} savepoints` }).click();
  await expect(summary(page)).toHaveText(`${count} of ${savepoints.length} savepoints in 1 project.`);
  await expectAccessible(page);
});

test('an empty archive teaches the tag', async ({ page }) => {
  const empty = await hostSite({ 'content/notes.md': 'Nothing decided.' });
  await page.goto(`${empty.url}trail/`);
  await expect(page.getByRole('heading', { name: 'No savepoints yet' })).toBeVisible();
  empty.close();
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('the home page and a savepoint’s page draw their rows', async ({ page }) => {
    await page.goto(site.url);
    await expect(page.locator('.still-row').nth(1)).toContainText('Cover the roof with slate, not tin.');
    await page.goto(`${site.url}savepoints/${ids.tin}/`);
    const row = page.getByRole('figure', { name: 'Its row on the trail' });
    await expect(row.locator('.mark')).toHaveCount(3);
    await expect(row.locator('.step:visible')).toHaveText(['Cover the roof with felt']);
    await expect(row.getByRole('link')).toHaveText(['Cover the roof with slate, not tin.']);
  });

  test('the trail’s page leads to the projects', async ({ page }) => {
    await page.goto(`${site.url}trail/`);
    await expect(page.getByLabel('Filter by project')).toBeHidden();
    await page.getByRole('link', { name: 'shed, 5 savepoints' }).click();
    await expect(page).toHaveURL(`${site.url}projects/shed/`);
  });
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  /** Each finger is `[x, y, dx, dy]`. */
  async function touch(page, ...fingers) {
    const session = await page.context().newCDPSession(page);
    const at = (share) => fingers.map(([x, y, dx, dy], id) => ({ id, x: x + dx * share, y: y + dy * share }));
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(share) });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  test('a sideways swipe pans, a pinch zooms, and an upright swipe scrolls', async ({ page }) => {
    await open(page, SPRING);
    await touch(page, [280, 650, -120, 0]);
    await expect.poll(() => param(page, 'from')).toMatch(/^2026-0[45]/);
    const before = daysShown(page);
    await touch(page, [150, 650, -60, 0], [210, 650, 60, 0]);
    await expect.poll(() => daysShown(page)).toBeLessThan(before / 2);
    await touch(page, [200, 700, 0, -200]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
  });

  test('a tap selects, and nothing scrolls sideways', async ({ page }) => {
    await page.touchscreen.tap(...(await findMark(page, ids.tin)));
    await expect(headline(page)).toHaveText('Cover the roof with tin.');
    await expect(card(page).getByRole('link', { name: /Cover the roof/ })).toHaveCount(2);
    expect((await centreOf(ring(page)))[1]).toBeLessThan((await card(page).boundingBox()).y);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessible(page);
  });

  test('the first screen has four headlines, and setting the day leaves the axis where it is', async ({ page }) => {
    await page.goto('trail/');
    await expect(page.locator('[data-drawn]')).toBeVisible();
    expect(await headlinesOnScreen(page)).toBeGreaterThanOrEqual(4);
    expect(await overlapsIn(page, '.chart-stage text')).toEqual([]);
    const before = await centreOf(page.locator('.chart-axis'));
    await page.touchscreen.tap(...before);
    await expect(summary(page)).toContainText('As of');
    expect(await centreOf(page.locator('.chart-axis'))).toEqual(before);
  });
});
