import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { claudeLog, tag } from '../support/archive.js';
import { startServing, succeed } from '../support/cli.js';
import { folderWith, projectRoot, readTree, writeFiles } from '../support/files.js';
import { expect, expectAccessible, test } from './fixtures.js';

const CONFIG = 'savepoint-trail.config.json';
const shop = (headline, fields) => tag(headline, { project: 'shop', ...fields });
const inSections = (...tags) => tags.map((text, index) => `# Part ${index}\n\n${text}`).join('\n\n');

const UNCLEAN = {
  'content/examples/tags.md': inSections(
    `Copy this one.\n\n${shop('An illustration.', { timestamp: '2026-01-01' })}`,
    shop('A real one among the examples.', { timestamp: '2026-01-02' }),
  ),
  'content/garden/beds.md': inSections(tag('Sow in May.'), tag('Water at dusk.')),
  'content/chat.jsonl': claudeLog(['Private words.', tag('Paint the shed green.')], {
    cwd: '/home/ada',
    title: 'Shed',
  }),
  'content/shop.md': inSections(
    shop('Print receipts on thermal paper.', { timestamp: '2026-02-01', keywords: 'receipts, paper' }),
    shop('Email receipts to the accountant.', { function: 'revision', keywords: 'receipts, paper' }),
    shop('Close on Mondays.', { timestamp: null }),
    shop('Count in cents.', { context: 'Floats round badly.' }),
    'Written to ada@example.org.\n\n<savepoint 16:07>',
  ),
  'content/stock.md': '<Savepoint category:stock function:milestone timestamp:2026-03-05 project:shop />',
  'content/copy.md': shop('Count in cents.', { context: 'The bank wants integers.' }),
};

async function serving(files, use) {
  const cwd = folderWith(files);
  const server = await startServing([], { cwd });
  try {
    await use({ cwd, url: server.url });
  } finally {
    await server.stop();
  }
}

test('an unclean archive is made clean without an editor, and the next build shows it', ({ page }) =>
  serving(UNCLEAN, async ({ cwd, url }) => {
    const section = (name) => page.getByRole('region', { name });
    const said = (text) => expect(page.locator('[data-part="outcome"]')).toContainText(text);
    await page.goto(url);
    await page.getByRole('link', { name: 'Review' }).click();
    await expect(section('Likely examples')).toContainText(/content\/examples\/tags\.md:5.*Copy this one\./s);
    await expect(section('Unreadable tags')).toContainText(/shop\.md:\d+.*Written to \[masked\].*<savepoint 16:07>/s);
    await expectAccessible(page);

    // By key alone. The focus moves on to the next item by itself.
    await page.keyboard.press('j');
    await page.keyboard.press('y');
    await said('Kept “An illustration.”');
    await page.keyboard.press('u');
    await said('Undone');
    expect(existsSync(join(cwd, CONFIG))).toBe(false);
    await page.keyboard.press('k');
    await page.keyboard.press('h');
    await said('Hid “An illustration.”');
    await page.keyboard.press('y');
    await said('Kept “A real one');

    await page.getByRole('button', { name: 'garden folder' }).click();
    await said('Filed 2 savepoints under garden');
    await expect(page.getByRole('button', { name: 'Shed chat title' })).toBeVisible();
    await section('Unfiled').getByRole('checkbox').check();
    await page.getByRole('combobox', { name: 'Project for the selected' }).fill('garden');
    await page.keyboard.press('Enter');
    await said('Filed “Paint the shed green.”');

    await section('Undated').getByLabel('Its date').fill('2026-02-10');
    await section('Undated').getByRole('button', { name: 'Save' }).click();
    await said('Edited the timestamp');
    await section('No headline').getByLabel('What was decided').fill('Stock is counted <b>weekly</b>.');
    await page.keyboard.press('Enter');
    await said('Edited the headline');
    await section('Inferred links').getByRole('button', { name: 'Reject' }).click();
    await said('Rejected the link');
    const copy = section('Conflicts').locator('.copies > div', { hasText: 'The bank wants integers.' });
    await copy.getByRole('button', { name: 'Use this context' }).click();
    await expect(page.locator('.lede')).toContainText('1 thing to look at.');

    await succeed(['build'], { cwd });
    const site = readTree(join(cwd, 'dist'));
    const { savepoints } = JSON.parse(site['savepoints.json']);
    const byHeadline = Object.fromEntries(savepoints.map((savepoint) => [savepoint.headline, savepoint]));
    expect(byHeadline).toMatchObject({
      'A real one among the examples.': {},
      'Sow in May.': { project: 'garden' },
      'Paint the shed green.': { project: 'garden' },
      'Close on Mondays.': { timestamp: '2026-02-10' },
      'Stock is counted <b>weekly</b>.': {},
      'Print receipts on thermal paper.': { status: 'standing' },
      'Count in cents.': { context: 'The bank wants integers.' },
    });
    expect(site[`savepoints/${byHeadline['Close on Mondays.'].id}/index.html`]).toContain('<span>edited</span>');
    expect(site['audit/index.html']).toContain('1 tag could not be read');
    expect(JSON.stringify(site)).not.toMatch(/An illustration|Floats round|x-review-token|review-bar|content\/shop/i);
    expect(readTree(cwd)).toMatchObject(UNCLEAN);
  }));

test("a savepoint's page has the same actions, and shows what a build publishes", ({ page }) =>
  serving(UNCLEAN, async ({ url }) => {
    // A button does nothing until the page's script has run.
    const open = async (headline) => {
      await page.goto(url);
      await page.locator('a.headline', { hasText: headline }).click();
      await page.waitForURL('**/savepoints/**');
    };
    await open('Paint the shed green.');
    await expect(page.locator('main')).toContainText('Private words.');
    await page.getByRole('button', { name: 'Edit' }).click();
    await page.getByLabel('Date or time').fill('soon');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toContainText('“soon” is not a day or a time.');
    await expectAccessible(page);
    await page.getByLabel('Date or time').fill('2026-03-15');
    await page.getByLabel('Headline').fill('Paint the shed blue.');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Paint the shed blue.');

    await page.getByRole('link', { name: 'What a build publishes' }).click();
    await expect(page.locator('main')).toContainText('It publishes the tag alone');
    await expect(page.locator('main')).not.toContainText('Private words.');

    await open('Email receipts to the accountant.');
    await page.getByRole('button', { name: 'Confirm' }).click();
    await expect(page.locator('[data-part="outcome"]')).toContainText('Stated that');
    await page.getByRole('button', { name: 'Take out of its thread' }).click();
    await expect(page.getByRole('button', { name: 'Let it join a thread' })).toBeVisible();
    await expect(page.getByText(/^Thread:/)).toHaveCount(0);
    await page.getByRole('button', { name: 'Hide' }).click();
    await expect(page.getByRole('region', { name: 'Hidden' })).toContainText('Email receipts');
  }));

test('a change that fails or must wait says so, and no page is reloaded under someone who is typing', ({ page }) =>
  serving(UNCLEAN, async ({ cwd, url }) => {
    const changeTheSite = async (headline) => {
      writeFiles(cwd, { 'content/garden/new.md': tag(headline) });
      await expect.poll(async () => (await fetch(url)).text()).toContain(headline);
    };
    await page.goto(`${url}review/`);
    writeFiles(cwd, { [CONFIG]: '{"hide": ' });
    const held = new Promise((resolve) => page.route('**/review/changes', resolve, { times: 1 }));
    await page.getByRole('button', { name: 'Reject' }).click();
    await page.getByRole('button', { name: 'Edit' }).first().click();
    await page.getByRole('dialog').getByLabel('Keywords').fill('too soon');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toContainText('The last change is still on its way.');
    await expect(page.getByRole('dialog').getByLabel('Keywords')).toHaveValue('too soon');
    await page.keyboard.press('Escape');
    await (await held).continue();
    await expect(page.locator('[data-part="outcome"]')).toContainText('this is not valid JSON');
    expect(readTree(cwd)[CONFIG]).toBe('{"hide": ');
    rmSync(join(cwd, CONFIG));

    const field = page.getByLabel('What was decided');
    await field.fill('Half a thou');
    await changeTheSite('Mulch in autumn.');
    await page.keyboard.type('ght', { delay: 200 });
    await expect(field).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('link', { name: 'Mulch in autumn.' })).toBeVisible();
    await expect(field).toHaveValue('Half a thought');

    await page.goto(url);
    await page.getByRole('searchbox').fill('she');
    await changeTheSite('Prune in winter.');
    await page.keyboard.type('ds', { delay: 300 });
    await expect(page.getByRole('searchbox')).toHaveValue('sheds');
    await page.getByRole('searchbox').blur();
    await expect(page.locator('a.headline', { hasText: 'Prune in winter.' })).toBeVisible();
  }));

test('chats without tags give suggestions, which can be kept, dismissed and taken back', ({ page }) => {
  const chat = claudeLog(["Let's go with SQLite.", 'Fine.', "I've decided to close on Mondays.", 'Fine.']);
  return serving({ 'content/chat.jsonl': chat }, async ({ cwd, url }) => {
    const item = (text) => page.locator('#suggested .item', { has: page.locator('.headline', { hasText: text }) });
    await page.goto(`${url}review/`);
    await page.getByRole('button', { name: 'Look for decisions' }).click();
    await item('SQLite').getByRole('button', { name: 'Keep' }).click();
    await expect(page.locator('.lede')).toContainText('A build would publish 1 savepoint.');
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect(page.locator('.lede')).toContainText('A build would publish 0 savepoints.');
    const left = readTree(cwd);
    expect(Object.keys(left)).toEqual(['.savepoints/.gitattributes', '.savepoints/state.jsonl', 'content/chat.jsonl']);
    expect(left['.savepoints/state.jsonl']).not.toContain('kept.jsonl');

    await item('SQLite').getByRole('button', { name: 'Dismiss' }).click();
    await expect(item('SQLite')).toHaveCount(0);
    await page.getByRole('button', { name: /^Look/ }).click();
    await expect(page.locator('.review-bar')).toContainText(/Found 1 suggestion.*Your last change: Dismissed/s);
    await item('Mondays').getByRole('button', { name: 'Keep' }).click();
    await expect(page.locator('.lede')).toContainText('Nothing is waiting.');
    expect((await succeed(['list'], { cwd })).stdout).toContain("I've decided to close on Mondays.");
  });
});

test("a model's suggestions are settled by key faster than they are saved, and a message is marked", ({ page }) => {
  const turns = ['First matter.', 'Second matter.', 'Third matter.', 'Fourth matter.', 'Fifth matter.'];
  const decisions = turns.map((quote) => ({ headline: `Settle the ${quote.toLowerCase()}`, quote }));
  const chat = claudeLog([...turns.flatMap((turn) => [turn, 'Noted.']), 'The shed stays red.']);
  return serving({ 'content/chat.jsonl': chat, 'model.json': { decisions } }, async ({ cwd, url }) => {
    await succeed(['suggest', '--with', `node "${join(projectRoot, 'tests/support/stand-in.mjs')}"`, '--yes'], { cwd });
    await page.goto(`${url}review/`);
    await expect(page.locator('#suggested .item').first()).toContainText('“First matter.”');
    for (const key of 'jyne') await page.keyboard.press(key);
    await page.getByLabel('Headline').fill('My own words.');
    await page.keyboard.press('Enter');
    await expect(page.locator('#suggested .item').first()).toContainText('My own words.');
    await page.keyboard.press('a');
    await expect(page.locator('.lede')).toContainText('A build would publish 4 savepoints.');

    await page.getByLabel('Words in any chat').fill('shed');
    await page.getByRole('button', { name: 'Find messages' }).click();
    await page.locator('#messages').getByLabel('What was decided').fill('Keep the shed red.');
    await page.getByRole('button', { name: 'Mark this' }).click();
    await expect(page.locator('.lede')).toContainText('A build would publish 5 savepoints.');

    const { savepoints } = JSON.parse((await succeed(['list', '--format', 'json'], { cwd })).stdout);
    expect(savepoints.map(({ headline }) => headline).join()).not.toContain('second');
    await page.goto(`${url}savepoints/${savepoints.find(({ headline }) => headline === 'My own words.').id}/`);
    await expect(page.locator('article header').first()).toContainText('A model worded this');
  });
});
