import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { claudeLog, tag } from '../support/archive.js';
import { startServing, succeed } from '../support/cli.js';
import { folderWith, projectRoot, readTree, writeFiles } from '../support/files.js';
import { expect, expectAccessible, savepointsOf, test } from './fixtures.js';

const CONFIG = 'savepoint-trail.config.json';
const LOCAL = 'savepoint-trail.local.json';
const shop = (headline, fields) => tag(headline, { project: 'shop', ...fields });
const inSections = (...tags) => tags.map((text, index) => `# Part ${index}\n\n${text}`).join('\n\n');
const revised = (first, second, keywords) => [
  shop(first, { timestamp: '2026-02-01', keywords }),
  shop(second, { function: 'revision', keywords }),
];
const SHOP = {
  'content/examples/tags.md': shop('An illustration.', { timestamp: '2026-01-01' }),
  'content/shop.md': inSections(
    ...revised('Print receipts on paper.', 'Email receipts now.', 'receipts, till'),
    ...revised('Pin rotas to the door.', 'Text rotas now.', 'rotas, staff'),
    shop('Close on Mondays.', { timestamp: null, context: 'Nobody comes.', keywords: 'hours' }),
  ),
};

/** The review page in one tab. Buttons are pressed by key, since two quick clicks in one place count as one. */
function reviewIn(page) {
  const item = (section, text = '') => page.locator(`#${section} .item`, { hasText: text });
  const said = (text) => expect(page.locator('[data-part="outcome"]')).toContainText(text);
  async function press(within, name, outcome) {
    await within.getByRole('button', { name, exact: true }).press('Enter');
    if (outcome) await said(outcome);
  }
  async function edit(within, fields) {
    await press(within, 'Edit');
    for (const [label, value] of Object.entries(fields))
      await page.locator('.edit-dialog').getByLabel(label).fill(value);
    await page.keyboard.press('Enter');
  }
  return { item, said, press, edit, undo: (outcome) => press(page, 'Undo', outcome) };
}

async function reviewing(page, files, use) {
  const cwd = folderWith(files);
  let server = await startServing([], { cwd });
  const open = (tab = page) => tab.goto(`${server.url}review/`);
  const published = async () => Object.fromEntries((await savepointsOf(server)).map((one) => [one.headline, one]));
  async function restart() {
    await server.stop();
    server = await startServing([], { cwd });
    await open();
  }
  try {
    await open();
    const config = (name = CONFIG) => JSON.parse(readTree(cwd)[name]);
    await use({ ...reviewIn(page), cwd, open, restart, published, config, url: server.url });
  } finally {
    await server.stop();
  }
}

test("Undo takes back its own tab's change, whatever else has changed in the configuration", ({ page, context }) =>
  reviewing(page, SHOP, async ({ item, press, undo, open, published, config, cwd }) => {
    const secondTab = await context.newPage();
    const other = reviewIn(secondTab);
    await open(secondTab);
    await press(item('examples'), 'Keep', 'Kept “An illustration.”');
    await other.press(other.item('undated'), 'Hide', 'Hid “Close on Mondays.”');
    await page.reload();
    await expect(page.locator('[data-part="last-change"]')).toContainText('Kept “An illustration.”');
    await undo('Undone: Kept “An illustration.”');
    expect(Object.keys(await published()).join()).not.toMatch(/illustration|Mondays/);
    await expect(page.getByRole('button', { name: 'Undo' })).toBeHidden();

    writeFiles(cwd, { [CONFIG]: { ...config(), title: 'By hand' } });
    await other.undo('Undone: Hid “Close on Mondays.”');
    expect(config()).toMatchObject({ title: 'By hand', hide: [] });

    // The hide that is in force is now the other tab's.
    await press(item('undated'), 'Hide', 'Hid');
    await other.press(other.item('hidden'), 'Publish it', 'Kept');
    await other.press(other.item('undated'), 'Hide', 'Hid');
    await undo('Nothing was undone, because that choice has been changed since.');
    expect(await published()).not.toHaveProperty(['Close on Mondays.']);
  }));

test('taking a choice back publishes nothing unnamed, and commits no secret', ({ page }) => {
  const files = { ...SHOP, 'content/days/a.md': tag('Sleep early.'), [LOCAL]: { projects: { exclude: ['diary'] } } };
  return reviewing(page, files, async ({ item, said, press, edit, undo, published, config, cwd }) => {
    await edit(item('undated'), { Context: 'Kim is away.' });
    await said('Edited the context');
    await edit(item('undated'), { Context: 'Too few staff.' });
    await expect(item('undated')).toContainText('Too few staff.');
    writeFiles(cwd, { [LOCAL]: { ...config(LOCAL), mask: ['Kim'] } });
    await undo('that would commit words');

    await page.locator('#unfiled').getByLabel('Another project').fill('diary');
    await page.keyboard.press('Enter');
    await said(/Filed “Sleep early.” under diary\s+A build leaves “Sleep early.” out/);
    expect(readTree(cwd)[CONFIG]).not.toMatch(/diary|Kim/);
    writeFiles(cwd, { 'content/days/b.md': tag('See the doctor.'), 'content/new.md': shop('Read both.') });
    await expect.poll(published).toHaveProperty(['Read both.']);
    await undo('would publish 1 savepoint that is withheld now: “See the doctor.”');
    await press(item('choices', 'under diary'), 'Take back', 'would publish 2 savepoints');
    expect(Object.keys(await published()).join()).not.toMatch(/Sleep|doctor/);
    await press(page, 'Publish anyway', 'Took back: Filed');
    expect(await published()).toHaveProperty(['See the doctor.']);
    expect(config(LOCAL).projects).toEqual({ exclude: ['diary'], assign: [] });
  });
});

test('the inbox can be emptied, and each choice is listed and can be taken back after a restart', ({ page }) => {
  const copy = (fields) => shop('Count in cents.', { timestamp: '2026-01-05', ...fields });
  const files = {
    ...SHOP,
    'content/a-2026-01-05.md': copy({ category: 'money', importance: 'high', author: 'Ada', keywords: 'coins' }),
    'content/b-2026-01-06.md': copy({ category: 'tills', importance: 'low', author: 'Bea', keywords: 'sums' }),
    'content/odd.md': inSections(
      '<savepoint 16:07>',
      shop('Count in pennies.', { supersedes: 'Count in cnets' }),
      tag('Sweep the yard.'),
    ),
    'content/chat.jsonl': claudeLog(["Let's go with SQLite.", 'Fine.']),
  };
  return reviewing(page, files, async ({ item, press, restart, published, config, cwd }) => {
    await expectAccessible(page);
    await press(item('examples'), 'Keep', 'Kept');
    await press(item('unfiled'), 'Leave unfiled', 'Left unfiled');
    await press(item('undated'), 'Leave undated', 'Left undated');
    await press(item('links', 'Text rotas'), 'Reject', 'Rejected');
    await press(item('links', 'Email receipts'), 'Confirm', 'Stated');
    await expect(item('broken')).toContainText(/supersedes: Count in cnets.*Perhaps it means.*Count in cents\./s);
    await press(item('broken'), 'It supersedes this', 'Stated that “Count in pennies.” supersedes');
    const copyIn = (file) => page.locator('.copies > div', { hasText: file });
    await press(copyIn('content/b-'), 'Use this category', 'Chose the category');
    await press(copyIn('content/a-'), 'Use this importance', 'Chose the importance');
    await press(copyIn('content/b-'), 'Use this author', 'Chose the author');
    await press(copyIn('content/b-'), 'Use these keywords', 'Chose the keywords');
    await press(item('unreadable'), 'Dismiss', 'Dismissed the unreadable tag at content/odd.md:3');
    await press(page, 'Look for decisions in chats without tags', 'Found 1 suggestion');
    await press(item('suggested'), 'Dismiss', 'Dismissed “');
    await expect(page.locator('.lede')).toContainText('Nothing is waiting.');
    const chosen = { category: 'tills', importance: 'high', extra: { author: 'Bea' }, keywords: ['sums'] };
    expect((await published())['Count in cents.']).toMatchObject({ ...chosen, status: 'superseded' });
    expect(JSON.stringify(config())).not.toMatch(/tills|Bea|SQLite/);

    writeFiles(cwd, { 'content/odd.md': `A new first line.\n\n${files['content/odd.md']}` });
    await restart();
    await expect(page.locator('.lede')).toContainText('Nothing is waiting.');
    await expect(item('choices', 'Dismissed the suggestion')).toContainText('SQLite');
    await expectAccessible(page);
    for (let left = 12; left > 0; left--) {
      await expect(item('choices')).toHaveCount(left);
      await expect(page.locator('body')).not.toHaveClass(/is-saving/);
      await press(item('choices').first(), 'Take back');
    }
    await expect(item('choices')).toHaveCount(0);
    await expect(page.locator('.lede')).toContainText('8 things to look at.');
    expect(config()).toEqual({ keep: [], dismissed: [], links: [], edits: {} });
  });
});

test('the page makes the change that it reports, or says why it did not', ({ page }) =>
  reviewing(page, SHOP, async ({ item, said, press, edit, published, cwd, open, url }) => {
    // A slow double click, whose second half lands on the link that has moved up.
    const reject = item('links').first().getByRole('button', { name: 'Reject' });
    await reject.scrollIntoViewIfNeeded();
    const { x, y } = await reject.boundingBox();
    const session = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    async function clickAt(timestamp) {
      for (const type of ['mousePressed', 'mouseReleased'])
        await session.send('Input.dispatchMouseEvent', {
          type,
          x: x + 9,
          y: y + 9,
          button: 'left',
          clickCount: 1,
          timestamp,
        });
    }
    await clickAt(start);
    await said('Rejected the link');
    expect(await page.evaluate((at) => document.elementFromPoint(...at).textContent, [x + 9, y + 9])).toMatch('Reject');
    await clickAt(start + 0.45);

    await item('links').getByRole('checkbox').check();
    await expect(page.locator('[data-part="selection"]').getByRole('button', { name: 'Keep' })).toBeHidden();
    await page.getByLabel('Project for the selected').fill('Shop');
    await page.keyboard.press('Enter');
    await said(/Nothing was changed, because “.*” is under Shop already\./);
    await page.getByLabel('Project for the selected').fill('office');
    await page.keyboard.press('Enter');
    await said('under office');
    expect(Object.values(await published()).filter(({ project }) => project === 'office')).toHaveLength(1);
    await expect(item('choices', 'Rejected')).toHaveCount(1);

    const alert = page.locator('.edit-dialog').getByRole('alert');
    await edit(item('undated'), { Headline: ' ' });
    await expect(alert).toHaveText(/^Nothing was changed, because the headline is empty\./);
    await page.keyboard.press('Escape');
    await edit(item('undated'), { Keywords: 'hours,' });
    await expect(alert).toHaveText('Nothing was changed, because the savepoint would read just as it does now.');
    await page.keyboard.press('Escape');
    await edit(item('undated'), { Context: '', Keywords: '' });
    await said('Removed the context and keywords of “Close on Mondays.”');
    expect((await published())['Close on Mondays.']).toMatchObject({ context: null, keywords: [] });

    await press(page, 'State a link');
    const dialog = page.locator('.link-dialog');
    await dialog.getByRole('searchbox', { name: 'The later' }).fill('pin rotas');
    await dialog.getByLabel('What it does').selectOption('builds on');
    await dialog.getByRole('searchbox', { name: 'The earlier' }).fill('text rotas');
    await page.keyboard.press('Enter');
    await expect(dialog.getByRole('alert')).toContainText('“Pin rotas to the door.” is older than “Text rotas now.”');
    await expectAccessible(page);
    await dialog.getByRole('searchbox', { name: 'The earlier' }).fill('receipts');
    await dialog.getByRole('radio', { name: 'Print receipts' }).check();
    await press(dialog, 'Save', 'Stated that “Pin rotas to the door.” builds on “Print receipts on paper.”');

    await page.goto(`${url}savepoints/${(await published())['Pin rotas to the door.'].id}/`);
    await edit(page, { 'Date or time': '2026-01-15' });
    await said('The new date drops the link that “Pin rotas to the door.” builds on “Print receipts on paper.”');

    await open();
    const problem = page.locator('[data-part="problem"]');
    const good = readTree(cwd)[CONFIG];
    writeFiles(cwd, { [CONFIG]: '{"hide": ' });
    await expect(problem).toContainText(/The configuration is broken.*config\.json:1: this is not valid JSON/);
    rmSync(join(cwd, CONFIG));
    await press(item('examples'), 'Keep', 'config.json is gone. Put it back');
    writeFiles(cwd, { [CONFIG]: good });
    await expect(problem).toBeEmpty();
  }));

test('a kept suggestion is shown under its chat, and can be reworded without changing what was said', ({ page }) => {
  const said = "I've decided to close on Mondays.";
  const files = {
    'content/chat.jsonl': claudeLog([said, 'Fine.', 'And the till?', tag('Count in cents.')], { cwd: '/home/ada' }),
    [CONFIG]: { context: 'excerpt' },
    'model.json': {
      decisions: [{ headline: 'Count in cents.', context: 'Floats round badly.', quote: 'And the till?' }],
    },
  };
  return reviewing(page, files, async ({ item, press, edit, undo, published, open, cwd, url }) => {
    await press(page, 'Look for decisions in chats without tags', 'Found 1 suggestion');
    await expect(page.locator('#inbox')).toContainText('--with');
    await press(item('suggested'), 'Keep', 'Kept');
    await expect(item('unfiled', 'Mondays').first().locator('.meta code')).toHaveText('content/chat.jsonl');
    await expect(page.locator('#inbox')).not.toContainText('kept.jsonl');
    await edit(page.locator(`#unfiled-${(await published())[said].id}`), { Headline: 'Open six days a week.' });
    await expect.poll(published).toHaveProperty(['Open six days a week.']);
    expect(readTree(cwd)['.savepoints/kept.jsonl']).toContain(said);

    await succeed(['suggest', '--with', `node "${join(projectRoot, 'tests/support/stand-in.mjs')}"`, '--yes'], { cwd });
    await open();
    await press(item('suggested'), 'Accept', "Accepted a model's context for “Count in cents.”");
    await expect(page.locator('#inbox')).not.toContainText('--with');
    const savepoints = await published();
    await page.goto(`${url}savepoints/${savepoints['Count in cents.'].id}/`);
    await expect(page.locator('article')).toContainText(/a model worded its context.*Floats round badly/s);
    await expect(page.locator('article')).not.toContainText(/edited/i);
    await page.goto(`${url}savepoints/${savepoints['Open six days a week.'].id}/`);
    await expect(page.locator('.account')).toContainText(/I.ve decided to close on Mondays\./);
    await undo('Undone: Edited the headline');
  });
});

test('a record’s headings keep their anchors, and share no id with the page or the bar', ({ page }) => {
  const path = 'docs/adr/0001-use-one-till.md';
  const record = (headings) =>
    ['# 1. Use one till', 'Date: 2026-01-05', '## Status', 'Accepted', '## Decision', 'One till.']
      .concat(headings.map((heading) => `## ${heading}\n\nSome words.`))
      .join('\n\n');
  const own = ['Problem', 'Last change', 'Publish anyway', 'Outcome'];
  const files = { [path]: record(own), [CONFIG]: { sources: ['docs'], records: ['adr'] } };
  return reviewing(page, files, async ({ cwd, url, published }) => {
    const idsOf = (selector) => page.locator(selector).evaluateAll((all) => all.map(({ id }) => id));
    await page.goto(`${url}savepoints/${(await published())['Use one till'].id}/`);
    expect(await idsOf('.record .heading')).toEqual(
      expect.arrayContaining(['problem', 'last-change', 'publish-anyway', 'section-outcome']),
    );

    const around = await idsOf('[id]:not(.record .heading)');
    writeFiles(cwd, { [path]: record([...own, ...around, 'The end']) });
    await expect(page.locator('#the-end')).toBeVisible();
    const ids = await idsOf('[id]');
    expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);

    await expect(page.locator('.review-bar')).toHaveCSS('opacity', '0');
    writeFiles(cwd, { [CONFIG]: '{"hide": ' });
    await expect(page.locator('.review-bar')).toContainText('The configuration is broken');
    await expect(page.locator('.review-bar')).toHaveCSS('opacity', '1');
    for (const name of own) await expect(page.getByRole('heading', { name, exact: true }).first()).toBeVisible();
  });
});
