import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button } from '../support/reader.js';
import { expect, expectAccessible, hostSite, sampleSavepoints, test } from './fixtures.js';
import {
  card,
  centreOf,
  headline,
  headlinesOnScreen,
  hostTrail,
  ids,
  MARKUP,
  open,
  overlapsIn,
  param,
  ring,
  rowOf,
  site,
  standing,
  summary,
} from './trail-site.js';

hostTrail();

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

test('a selection lights its whole lineage, solid where stated and dashed where inferred', async ({ page }) => {
  await open(page, `selected=${ids.felt}`);
  await expect(page.locator('.chart .ring')).toHaveCount(3);
  await expect(rowOf(page, ids.felt).locator('.stated')).toHaveCSS('stroke-dasharray', 'none');
  await expect(rowOf(page, ids.felt).locator('.inferred')).toHaveCSS('stroke-dasharray', '4px, 3px');
  await card(page).getByRole('link', { name: 'Cover the roof with tin.' }).click();
  await expect(card(page)).toContainText(/Possibly revised by Cover the roof with slate.*inferred: shares/);
  await expectAccessible(page);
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
  await page.getByRole('application').press('Space');
  await expect(page.locator('#announcer')).toHaveText('There is no savepoint.');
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

test('the home page leads to a project and to the trail, under a base', async ({ page }) => {
  const savepoints = await sampleSavepoints();
  const { project } = savepoints[0];
  const count = savepoints.filter((savepoint) => savepoint.project === project).length;
  await page.goto('');
  await page.getByRole('link', { name: `${project}, ${count} savepoints` }).click();
  await expect(page.locator('h1')).toHaveText(project);
  await page.goBack();
  await page.getByRole('link', { name: 'Explore the trail' }).click();
  await page.getByLabel('Filter by project').selectOption(project);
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

  test('a savepoint’s page draws its row, and calls an inferred revision possible', async ({ page }) => {
    await page.goto(`${site.url}savepoints/${ids.tin}/`);
    const row = page.getByRole('figure', { name: 'Its row on the trail' });
    await expect(row.locator('.static-line .mark')).toHaveCount(3);
    await expect(row.locator('.step:visible')).toHaveText(['Cover the roof with felt']);
    await expect(row.getByRole('heading')).toHaveText('Where this matter possibly stands');
    await expect(row.getByRole('link')).toHaveText(['Cover the roof with slate, not tin.']);
  });

  test('the trail’s page leads to the projects', async ({ page }) => {
    await page.goto(`${site.url}trail/`);
    await expect(page.getByLabel('Filter by project')).toBeHidden();
    await page.getByRole('link', { name: 'shed, 5 savepoints' }).click();
    await expect(page).toHaveURL(`${site.url}projects/shed/`);
  });
});
