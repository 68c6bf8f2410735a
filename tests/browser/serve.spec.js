import { tag } from '../support/archive.js';
import { startServing } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/files.js';
import { expect, expectAccessible, test } from './fixtures.js';

test('serve reloads the open page when a tag is added, and search follows', async ({ page }) => {
  const cwd = folderWith({ 'content/a.md': 'Nothing yet.' });
  const server = await startServing([], { cwd });
  try {
    await page.goto(server.url);
    await expect(page.getByRole('heading', { name: 'No savepoints yet' })).toBeVisible();
    await expectAccessible(page);

    for (const word of ['kestrel', 'heron']) {
      await page.goto(server.url);
      writeFiles(cwd, { [`content/${word}.md`]: tag(`Watch the ${word}.`) });
      await expect(page.locator('a.headline', { hasText: `Watch the ${word}.` })).toBeVisible();
      await page.getByRole('searchbox').fill(word);
      await page.keyboard.press('Enter');
      await expect(page.locator('main li')).toContainText([`Watch the ${word}.`]);
    }
  } finally {
    await server.stop();
  }
});
