import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FILES, HEADLINES } from '../fixtures/search/archive.js';
import { QUERIES } from '../fixtures/search/queries.js';
import { expect, expectAccessible, hostSite, test } from './fixtures.js';

let site;
test.beforeAll(async () => {
  site = await hostSite(FILES, ['--context', 'excerpt']);
});
test.afterAll(() => site.close());

const box = (page) => page.locator('input[type=search]');
const results = (page) => page.locator('main li:not([data-closest])');
const headlines = (page) => results(page).locator('a.headline');
const closest = (page) => page.locator('main li[data-closest]');
const open = (page, q = '') => page.goto(`${site.url}search/?${new URLSearchParams({ q })}`);

test('the shared table, as it is typed', async ({ page }) => {
  await open(page);
  for (const { query, headlines: expected } of QUERIES) {
    await box(page).fill(query);
    await expect(page.locator('[data-search]')).toHaveAttribute('data-answered', query);
    expect.soft(await headlines(page).allTextContents(), query).toEqual(expected);
    await expect(page.locator('.problem')).toBeEmpty();
  }
});

test('a result says where it matched and whether it stands, and the count is announced', async ({ page }) => {
  await open(page, 'violet');
  await expect(page.locator('.snippet mark')).toHaveText('violet');
  await expect(results(page)).toContainText('found in the note');
  await expect(page.getByRole('status')).toHaveText('1 result');
  await expect(page.getByRole('link', { name: 'Show on the trail' })).toHaveAttribute('href', '/trail/?q=violet');

  await box(page).fill('mirror night');
  await expect(results(page).first()).toContainText(`Superseded by ${HEADLINES.new}`);
  await expectAccessible(page);
});

test('a misspelt word gives a suggestion and the closest, and no exact match', async ({ page }) => {
  await open(page, 'plate boundries');
  await expect(page.locator('.suggestions a')).toHaveText(['plate boundaries']);
  await expect(closest(page).first().locator('mark')).toHaveText(['plate', 'boundaries']);
  await expect(page.locator('.read-as')).toHaveText('Read “boundries” as “boundaries”.');
  await expect(results(page)).toHaveCount(0);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'plate boundaries', exact: true }).click();
  await expect(results(page)).toHaveCount(2);

  await box(page).fill('orchid');
  await expect(page.locator('.suggestions')).toContainText('nothing is close');
  await expect(page.getByRole('heading', { name: 'Closest matches' })).toBeHidden();
});

test('facets, order and length are all in the address', async ({ page }) => {
  await open(page, '-globe');
  await expect(results(page)).toHaveCount(10);
  await page.getByRole('button', { name: 'Tool Shed 7' }).click();
  await expect(results(page)).toHaveCount(7);
  await expect(page.getByRole('button', { name: 'Tool Shed 7', pressed: true })).toBeFocused();
  await page.getByRole('button', { name: 'atlas 4' }).click();
  await page.getByLabel('Sort').selectOption('oldest');
  await expect(headlines(page).first()).toHaveText(HEADLINES.headline);
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect(headlines(page).nth(10)).toBeFocused();

  await page.reload();
  await expect(box(page)).toHaveValue('-globe project:"Tool Shed" project:atlas');
  await expect(results(page)).toHaveCount(11);
  await page.goBack();
  await expect(page.getByLabel('Sort')).toHaveValue('best');
  await expect(headlines(page).first()).toHaveText(HEADLINES.later);
});

test('the keyboard reaches search, a result and the match in it, under a base', async ({ page }) => {
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto('projects/');
  await page.keyboard.press('Control+k');
  await expect(box(page)).toBeFocused();
  await box(page).blur();
  await page.keyboard.press('/');
  await page.keyboard.type('restic');
  expect(fetched.filter((url) => url.includes('pagefind'))).toEqual([]);
  await page.keyboard.press('Enter');

  await expect(headlines(page).nth(1)).toBeVisible();
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowUp']) await page.keyboard.press(key);
  await expect(headlines(page).first()).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/\/a\/b\/savepoints\/[\w-]+\/$/);
  await expect(page.locator('h1 mark')).toHaveText('restic');
});

test('opening a result scrolls to its match', async ({ page }) => {
  await open(page, '"nitrogen is nearly" status:standing');
  await headlines(page).click();
  await expect(page.locator('mark')).toHaveText('nitrogen is nearly');
  await expect(page.locator('mark')).toBeInViewport();
  await expect(page.locator('h1')).not.toBeInViewport();
});

test('a slow answer never replaces a newer one', async ({ page }) => {
  await open(page);
  const held = new Promise((resolve) => page.route('**/keywords-*', resolve));
  await box(page).fill('keyword:maps globe');
  const route = await held;
  await box(page).fill('globe');
  await expect(headlines(page)).toHaveText([HEADLINES.undated]);

  await page.evaluate(() => {
    const search = document.querySelector('[data-search]');
    window.answered = [];
    new MutationObserver(() => window.answered.push(search.dataset.answered)).observe(search, {
      attributeFilter: ['data-answered'],
    });
  });
  await route.continue();
  // This needs the file that was held back, so it is answered after the slow query is.
  await box(page).fill('keyword:maps');
  await expect(results(page)).toHaveCount(2);
  expect(await page.evaluate(() => window.answered)).toEqual(['keyword:maps']);
});

test('a slow index shows that it is searching, and not the last results, and then gives up', async ({ page }) => {
  await page.clock.install();
  await open(page, 'globe');
  await expect(results(page)).toHaveCount(1);
  await page.route('**/keywords-*', () => {});
  await box(page).fill('keyword:maps');
  await expect(page.getByRole('heading', { name: 'Searching…' })).toBeVisible();
  await expect(page.locator('main li')).toHaveCount(0);
  await page.clock.fastForward(15_000);
  await expect(page.locator('.problem')).toContainText('no answer in 15 seconds');

  await page.unrouteAll();
  await box(page).press('Enter');
  await expect(results(page)).toHaveCount(2);
});

test('on a phone, Back keeps the place in the list, and a facet leads back to the results', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 600 });
  await open(page, '-globe');
  await headlines(page).nth(8).scrollIntoViewIfNeeded();
  const scroll = await page.evaluate(() => scrollY);
  await headlines(page).nth(8).click();
  await expect(page).toHaveURL(/savepoints/);
  await page.goBack();
  await expect(headlines(page).nth(8)).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(scroll);
  await page.keyboard.press('ArrowDown');
  await expect(headlines(page).nth(9)).toBeFocused();

  await page.getByRole('button', { name: 'Tool Shed 7' }).click();
  await expect(page.getByRole('heading', { name: '7 results' })).toBeFocused();
  await expect(headlines(page).first()).toBeInViewport();
});

for (const file of ['catalogue.bin', '*.pf_index', '*.pf_meta', 'wasm.*', '*.pf_fragment']) {
  test(`says so when ${file} is missing`, async ({ context }) => {
    // Pagefind leaves one of its own promises unhandled, which the page fixture would count as a fault.
    const tab = await context.newPage();
    await tab.route(`**/${file}`, (route) => route.fulfill({ status: 404 }));
    await open(tab, 'plate');
    await expect(tab.locator('.problem')).toContainText(/could not be loaded.*reload the page/);
    await expect(results(tab)).toHaveCount(0);
  });
}

test('says what to do when it is opened as a file, and not otherwise', async ({ page }) => {
  await open(page);
  await expect(page.getByText('Search has not started')).toHaveCount(0);
  await expectAccessible(page);
  const tab = await page.context().newPage();
  await tab.goto(pathToFileURL(join(site.dist, 'search/index.html')).href);
  await expect(tab.getByText('savepoint-trail serve')).toBeVisible();
});
