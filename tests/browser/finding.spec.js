import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HALF_REMEMBERED, RECORDS } from '../fixtures/search/records.js';
import { claudeLog, tag } from '../support/archive.js';
import { succeed } from '../support/cli.js';
import { button, nameThisPlace, savePoints } from '../support/reader.js';
import { expect, expectAccessible, hostSite, savepointsOf, test } from './fixtures.js';

const inBarn = (headline, fields) => tag(headline, { project: 'barn', function: 'declaration', ...fields });
const paint = { keywords: 'doors, paint' };
const LONG = Array.from({ length: 130 }, (_, n) =>
  tag(`Rule ${n} ${'runs on and on '.repeat(8)}`, { project: 'long', function: 'declaration' }),
);
const FILES = {
  ...RECORDS,
  'content/barn.md': [
    inBarn('Paint the doors green — “sage”.', { ...paint, timestamp: '2026-03-03' }),
    inBarn('Paint the doors red.', { ...paint, timestamp: '2026-03-04', function: 'revision' }),
    inBarn('Let `pitch()` keep the rafters at $h = w^2$.', { timestamp: '2026-03-05' }),
  ].join('\n\n'),
  'content/loose.md': inBarn('Buy a ladder.', { timestamp: null }),
  'content/story.md': 'Revision: ford-01\nProject: story\nAccepted timeline: so far.\n',
  'content/long.md': LONG.join('\n\n## Next\n\n'),
  'content/chat.jsonl': claudeLog([...Array.from({ length: 50 }, (_, n) => `Turn ${n + 1}.`), tag('Call it `done`.')]),
};

let site;
test.beforeAll(async () => {
  site = await hostSite(FILES, ['--context', 'full']);
});
test.afterAll(() => site.close());

const savepointWith = async (words) => (await savepointsOf(site)).find(({ headline }) => headline.includes(words));
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const headlines = (page) => page.locator('main li:not([data-closest]) a.headline');

async function searchFor(page, query) {
  await page.locator('input[type=search]').fill(query);
  await expect(page.locator('[data-search]')).toHaveAttribute('data-answered', query);
}

async function expectClosestOfTerminal(page, { url, cwd }, context) {
  await page.goto(`${url}search/`);
  for (const query of HALF_REMEMBERED.filter((text) => text.endsWith('orchid')).slice(0, 3)) {
    await searchFor(page, query);
    const links = await page.locator('[data-closest] a.headline').evaluateAll((all) => all.map(({ href }) => href));
    const { stdout } = await succeed(['search', query, '--context', context, '--format', 'json'], { cwd });
    expect(links).toHaveLength(10);
    expect(links).toEqual(JSON.parse(stdout).closest.map(({ id }) => `${url}savepoints/${id}/`));
  }
}

test('the page and the terminal offer the same closest matches, in the same order', async ({ page }) => {
  await expectClosestOfTerminal(page, site, 'full');
});

test('so do a site of tags alone, which is the default, and the terminal with --context none', async ({ page }) => {
  const tagsOnly = await hostSite(RECORDS, []);
  await expectClosestOfTerminal(page, tagsOnly, 'none').finally(() => tagsOnly.close());
});

test('a short id, a kind, a status and a day can be searched for', async ({ page }) => {
  const { id, headline } = await savepointWith('doors green');
  await page.goto(`${site.url}search/`);
  for (const query of [id.slice(-10), 'possibly revised', '3 Mar 2026']) {
    await searchFor(page, query);
    await expect(headlines(page)).toHaveText([headline]);
  }
  await searchFor(page, 'checkpoint');
  await expect(headlines(page)).toHaveText(['ford-01']);
});

test('code and maths are set as such in a result and on the page for a missed id', async ({ page }) => {
  await page.goto(`${site.url}search/?q=pitch`);
  await expect(headlines(page).locator('code mark')).toHaveText('pitch');
  await expect(headlines(page).locator('math msup')).toBeVisible();
  await page.goto(`${site.url}savepoints/2026-03-05-0000000000/`);
  await expect(page.locator('[data-missed-id] math')).toBeVisible();
});

test('a brief from an undated savepoint says what it could not place', async ({ page }) => {
  await page.goto(`${site.url}savepoints/${(await savepointWith('ladder')).id}/`, { waitUntil: 'networkidle' });
  await button(page, 'Resume from here').click();
  await expect(page.locator('#announcer')).toHaveText('Copied');
  expect(await clipboard(page)).toContain(
    'With no date, it could not be placed in time. The brief holds 3 other savepoints, which may be newer.',
  );
});

test('a long brief shows that it is on its way, is cut to fit a chat, and can be had whole', async ({ page }) => {
  const held = new Promise((resolve) => page.route('**/resume.md', resolve));
  await page.goto(`${site.url}projects/long/`, { waitUntil: 'networkidle' });
  const copy = page.locator('[data-copy-brief]');
  await copy.click();
  await expect(copy).toHaveAttribute('data-notice', 'Copying…');
  await (await held).continue();
  await expect(page.getByText('To fit a chat')).toBeVisible();
  const fitted = await clipboard(page);
  expect(fitted.length).toBeLessThanOrEqual(12_000);
  expect(fitted).toMatch(/Rule \d+ runs on.*## Left out.*Decisions that stand: \d+\n/s);
  await expectAccessible(page);

  const copyAll = page.getByRole('button', { name: 'Copy all' });
  await copyAll.click();
  await expect(copyAll).toHaveAttribute('data-notice', 'Copied');
  expect(await clipboard(page)).toBe(readFileSync(join(site.dist, 'projects/long/resume.md'), 'utf8'));
});

test('resume.md reads rightly from a host that names no charset', async ({ page }) => {
  const body = readFileSync(join(site.dist, 'projects/barn/resume.md'));
  await page.route('**/resume.md', (route) => route.fulfill({ body, headers: { 'Content-Type': 'text/plain' } }));
  await page.goto(`${site.url}projects/barn/resume.md`);
  expect(await page.evaluate(() => document.characterSet)).toBe('UTF-8');
  await expect(page.locator('body')).toContainText('green — “sage”.');
});

test('a script that fails to load says so, whether it is the first or a later one', async ({ context }) => {
  // The fixture's page would count a failed import as a fault.
  const tab = await context.newPage();
  const notice = tab.getByText('A script did not load');
  await tab.goto(`${site.url}saved/`, { waitUntil: 'networkidle' });
  await expect(notice).toHaveAttribute('hidden');

  await tab.goto(`${site.url}savepoints/${(await savepointWith('ladder')).id}/`, { waitUntil: 'networkidle' });
  await tab.route('**/*.js', (route) => route.abort());
  await button(tab, 'Save Point').click();
  await expect(notice).toBeInViewport();

  await tab.reload();
  await expect(notice).toBeVisible();
});

test('at a chat’s plain address, the bar and a new Save Point name the message in view', async ({ page }) => {
  const place = page.locator('[data-place]');
  await page.goto(`${site.url}conversations/${(await savepointWith('Call it')).position.conversation}/`);
  await expect(place).toHaveText('Message 1 of 51');
  await expect(page.locator('.message[aria-current]')).toBeInViewport();
  await expect(page.locator('.side-item code')).toHaveText('done');
  await nameThisPlace(page, 'Start');
  await expect(savePoints(page)).toContainText('Message 1 ·');

  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  await expect(place).toHaveText('Message 51 of 51');
  await page.evaluate(() => scrollTo(0, 0));
  await expect(place).toHaveText('Message 1 of 51');
});

test('saving asks the browser to keep the storage, and the list says when it has not agreed', async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Boolean(sessionStorage.setItem('asked', 'yes'));
    navigator.storage.persisted = async () => 'agreed' in sessionStorage;
  });
  const asked = () => page.evaluate(() => sessionStorage.getItem('asked'));
  await page.goto(`${site.url}savepoints/${(await savepointWith('ladder')).id}/`, { waitUntil: 'networkidle' });
  expect(await asked()).toBeNull();
  await nameThisPlace(page, 'Here');
  expect(await asked()).toBe('yes');

  await page.goto(`${site.url}saved/`);
  await expect(page.getByText('has not agreed to keep them')).toBeVisible();
  await page.evaluate(() => sessionStorage.setItem('agreed', 'yes'));
  await page.reload();
  await expect(savePoints(page)).toHaveCount(1);
  await expect(page.getByText('has not agreed to keep them')).toBeHidden();
});

test('a result invents no successor, and words an inferred one as a guess', async ({ page }) => {
  const record = (title, day, status) =>
    `# ${title}\n\nDate: ${day}\n\n## Status\n\n${status}\n\n## Context\n\nRain.\n\n## Decision\n\n${title}.\n`;
  const files = {
    'content/adr/0001-thatch.md': record('Thatch the roof', '2026-01-05', 'Superseded'),
    'content/barn.md': [
      inBarn('Leave the wood bare.', { timestamp: '2026-03-02' }),
      inBarn('Paint the doors green.', { ...paint, timestamp: '2026-03-03', supersedes: 'Leave the wood bare.' }),
      inBarn('Paint the doors red.', { ...paint, timestamp: '2026-03-04', function: 'revision' }),
    ].join('\n\n'),
  };
  const barn = await hostSite(files, ['--records', 'adr']);
  const note = page.locator('main li:not([data-closest]) .status-note');
  try {
    await page.goto(`${barn.url}search/`);
    await searchFor(page, 'thatch');
    await expect(note).toHaveText('Superseded. Its record says so, but no accepted successor is published.');
    await searchFor(page, 'bare status:superseded');
    await expect(note).toContainText('Its latest revision is possibly Paint the doors red.');
  } finally {
    await barn.close();
  }
});
