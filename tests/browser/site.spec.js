import { expect, expectAccessible, sampleSavepoints, test } from './fixtures.js';

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const withStatus = async (status) => (await sampleSavepoints()).find((savepoint) => savepoint.status === status);

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('a reader goes from the timeline to a project, a savepoint and the one before it', async ({ page }) => {
    const [previous, latest] = (await sampleSavepoints()).filter(({ project }) => project === 'homelab').slice(-2);
    await page.goto('');
    await page.locator('.entry').getByRole('link', { name: 'homelab', exact: true }).first().click();
    await expect(page.locator('h1')).toHaveText('homelab');
    await expect(page.locator('.rail .arc.stated').first()).toBeAttached();
    await expect(page.locator('.gap').first()).toHaveText(/earlier/);

    await page.locator('.headline').first().click();
    await expect(page.locator('h1')).toHaveText(latest.headline);
    await expect(page.locator('.lede')).toHaveText(latest.context);
    await expect(page.getByText('This savepoint', { exact: true })).toBeVisible();
    await page.locator('a[rel=prev]').click();
    await expect(page.locator('h1')).toHaveText(previous.headline);
  });

  test('the timeline is newest first, and jumps between months', async ({ page }) => {
    const newest = (await sampleSavepoints()).slice(-5).reverse();
    await page.goto('');
    await expect(page.locator('.headline')).toContainText(newest.map(({ headline }) => headline));
    await page.getByRole('navigation', { name: 'Months' }).getByRole('link', { name: /^Mar/ }).click();
    await expect(page.locator('h1')).toHaveText('March 2026');
    await page.getByRole('link', { name: 'February 2026 →' }).click();
    await expect(page).toHaveURL(/\/a\/b\/timeline\/2026-02\/$/);
  });
});

test('a replaced savepoint says so above its headline, and leads to its successor', async ({ page }) => {
  const replaced = await withStatus('superseded');
  await page.goto(`savepoints/${replaced.name}/`);
  await expect(page).toHaveURL(new RegExp(`/savepoints/${replaced.id}/$`));
  const notice = page.locator('.notice');
  await expect(notice).toContainText('Superseded by');
  expect((await notice.boundingBox()).y).toBeLessThan((await page.locator('h1').boundingBox()).y);
  await notice.getByRole('link').click();
  await expect(page.locator('.link.stated').first()).toContainText(replaced.headline);
});

test('an inferred revision is worded as a guess, with its reason', async ({ page }) => {
  await page.goto(`savepoints/${(await withStatus('possibly-revised')).id}/`);
  await expect(page.locator('.notice')).toContainText(/Possibly revised by.*Inferred: shares/s);
});

test('a savepoint has its canonical URL and a link preview, and copies its link and its tag', async ({ page }) => {
  const { id, headline } = await withStatus('standing');
  await page.goto(`savepoints/${id}/`);
  await expect(page.locator('link[rel=canonical]')).toHaveAttribute(
    'href',
    `https://example.org/a/b/savepoints/${id}/`,
  );
  await expect(page.locator('meta[property="og:title"]')).toHaveAttribute('content', headline);
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect.poll(() => clipboard(page)).toBe(page.url());
  await page.getByRole('button', { name: 'Copy tag' }).click();
  await expect.poll(() => clipboard(page)).toContain(`# ${headline}\n/>`);
});

test('a missed id offers the savepoints of its date', async ({ page }) => {
  const { id, headline } = await withStatus('standing');
  const response = await page.goto(`savepoints/${id.slice(0, 10)}-0000000000/`);
  expect(response.status()).toBe(404);
  await page.getByRole('link', { name: headline }).click();
  await expect(page.locator('h1')).toHaveText(headline);
});

test('every link, under a sub-path, leads somewhere', async ({ request, baseURL }) => {
  const seen = new Set([baseURL]);
  for (const url of seen) {
    const response = await request.get(url);
    expect(response.status(), url).toBe(200);
    if (!/html|css|xml/.test(response.headers()['content-type'])) continue;
    const links = (await response.text()).matchAll(/(?:\s(?:href|src|action)="|url\(|<loc>|<link>)([^"#?)<]+)/g);
    for (const [, link] of links) {
      const target = new URL(link.replace('https://example.org', ''), url);
      if (target.hostname === '127.0.0.1') seen.add(target.href);
    }
    seen.add(`${baseURL}sitemap.xml`);
  }
  const savepoints = await sampleSavepoints();
  expect(savepoints.filter(({ id }) => !seen.has(`${baseURL}savepoints/${id}/`))).toEqual([]);
});

const PAGES = {
  home: () => '',
  month: () => 'timeline/2026-10/',
  projects: () => 'projects/',
  project: () => 'projects/homelab/',
  'savepoint from a chat': (all) => `savepoints/${all.find(({ position, links }) => position && links.length > 1).id}/`,
  'savepoint from a note': (all) =>
    `savepoints/${all.find(({ position, status }) => !position && status !== 'standing').id}/`,
  checkpoint: (all) => `savepoints/${all.find(({ kind }) => kind === 'checkpoint').id}/`,
  'not found': () => 'nowhere/',
};
for (const [name, pathIn] of Object.entries(PAGES)) {
  test(`the ${name} page is accessible, and fits a phone`, async ({ page }) => {
    await page.goto(pathIn(await sampleSavepoints()));
    await expectAccessible(page);
    await page.setViewportSize({ width: 320, height: 640 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });
}

test('the search box has room for its placeholder on a phone', async ({ page }) => {
  await page.goto('');
  const input = page.getByRole('searchbox');
  await input.fill(await input.getAttribute('placeholder'));
  await page.evaluate(() => document.fonts.ready);
  for (const width of [320, 340, 360, 390]) {
    await page.setViewportSize({ width, height: 700 });
    expect(await input.evaluate((box) => box.scrollWidth - box.clientWidth), `at ${width}px`).toBe(0);
  }
});
