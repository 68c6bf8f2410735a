// A small branching chat, and the ways in which a visitor uses the reader.
import { expect } from '@playwright/test';
import { claudeLog, tag } from './archive.js';

/** The third message was edited, which left the branch about rsync. */
export const TURNS = [
  'How should I back up the **photos**?',
  `Keep a copy away from home.\n\n${tag('Keep one copy off-site.')}`,
  'What about rsync?',
  `A mirror is simple.\n\n${tag('Mirror with rsync.')}`,
  { text: 'What about restic?', parent: 1 },
  `It keeps history.\n\n${tag('Take snapshots with restic.')}`,
  'How often?',
  'Every night.',
];

export const logOf = (turns) => ({ 'content/chat.jsonl': claudeLog(turns, { title: 'Backups' }) });

export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const shownMessages = (page) => page.locator('.message:visible .prose');
export const savePoints = (page) => page.locator('.save-points > li');

export async function openSavepoint(page, url, headline) {
  await page.goto(url);
  await page.getByRole('link', { name: headline }).first().click();
  await page.waitForURL(/savepoints\//);
}

export async function openReader(page, url, headline) {
  await openSavepoint(page, url, headline);
  await page.getByRole('link', { name: 'Open in the conversation' }).click();
  await expectHead(page, headline);
}

export function expectHead(page, text) {
  return expect(page.locator('.message[aria-current]')).toContainText(text);
}

/** Presses again if the page's script was not yet listening. */
export async function nameThisPlace(page, name, note = '') {
  const dialog = page.getByRole('dialog');
  await expect(async () => {
    if (!(await dialog.isVisible())) await button(page, 'Save Point').click({ timeout: 2000 });
    await expect(dialog).toBeVisible({ timeout: 2000 });
  }).toPass();
  await dialog.getByLabel('Name').fill(name);
  await dialog.getByLabel('Note').fill(note);
  await button(dialog, 'Save').click();
}

export async function importFile(page, file) {
  await expect(page.locator('[data-empty-list]:visible, .save-points > li, .fault:not(:empty)').first()).toBeVisible();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Import from a file').click()]);
  await chooser.setFiles(file);
}
