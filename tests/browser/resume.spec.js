import { tag } from '../support/archive.js';
import { succeed } from '../support/cli.js';
import { sampleFolder } from '../support/files.js';
import { expect, expectAccessible, hostSite, sampleSavepoints, test } from './fixtures.js';

const briefOf = async (project, ...args) => (await succeed(['resume', project, sampleFolder, ...args])).stdout;

async function copyWith(page, name) {
  await page.waitForLoadState('networkidle');
  await page.getByRole('button', { name }).click();
  await expect(page.locator('#announcer')).toHaveText('Copied');
  return page.evaluate(() => navigator.clipboard.readText());
}

test('a project page says where it stands, and copies the brief that the command prints', async ({ page }) => {
  await page.goto('projects/homelab/');
  const panel = page.getByRole('region', { name: 'Where it stands' });
  await expect(panel).toContainText('Back up with restic to two places');
  await expect(panel).toContainText('Idle power is 54 watts');
  await expect(panel).not.toContainText('Back up by copying the pool');
  expect(await copyWith(page, 'Copy resume brief')).toBe(await briefOf('homelab'));
});

test('"Resume from here" copies the brief as of that savepoint', async ({ page }) => {
  const { id, project } = (await sampleSavepoints()).find(({ status }) => status === 'superseded');
  await page.goto(`savepoints/${id}/`);
  const brief = await copyWith(page, 'Resume from here');
  expect(brief).toContain(`Current to \`${id}\``);
  expect(brief).toBe(await briefOf(project, '--as-of', id));
});

test('a brief that cannot be fetched is not said to be copied', async ({ page }) => {
  await page.route('**/resume.md', (route) => route.fulfill({ status: 404 }));
  await page.goto('projects/homelab/', { waitUntil: 'networkidle' });
  await page.getByRole('button', { name: 'Copy resume brief' }).click();
  await expect(page.locator('#announcer')).toHaveText('Could not copy');
});

test('llms.txt leads to every brief and to the data', async ({ request }) => {
  const text = await (await request.get('llms.txt')).text();
  const paths = [...text.matchAll(/\]\(https:\/\/example\.org\/a\/b\/(.+?)\)/g)].map(([, path]) => path);
  const projects = new Set((await sampleSavepoints()).map(({ project }) => `projects/${project}/resume.md`));
  expect(paths).toEqual(expect.arrayContaining([...projects, 'savepoints.json']));
  for (const path of paths) await expect(await request.get(path)).toBeOK();
});

test('the footer leads to the audit', async ({ page }) => {
  await page.goto('');
  await page.getByRole('contentinfo').getByRole('link', { name: 'Audit' }).click();
  await expect(page.getByRole('heading', { name: 'open-drift' })).toBeVisible();
  await expect(page.getByRole('heading', { name: 'last-ridge-03' })).toBeVisible();
  await expectAccessible(page);
});

test('the audit shows only what is published, with no paths, and stays small', async ({ page, request }) => {
  const many = Array.from({ length: 150 }, (_, index) =>
    tag(`Entry ${index} ${'runs on and on '.repeat(20)}`, { project: `project-${index % 50}`, function: 'drift' }),
  );
  const site = await hostSite({
    'content/private-diary.md': [tag('Use one grid.', { context: 'One.' }), ...many].join('\n\n'),
    'content/private-copy.md': [
      tag('Use one grid.', { context: 'Another.' }),
      tag('Sell the firm.', { publish: 'false', function: 'revision' }),
      tag('[one sentence]', { timestamp: 'YYYY-MM-DD' }),
    ].join('\n\n'),
  });
  const html = await (await request.get(`${site.url}audit/`)).text();
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`${site.url}audit/`);
  await expect(page.getByRole('heading', { name: 'conflict' })).toBeVisible();
  await expect(page.getByRole('cell', { name: 'not run' }).first()).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  site.close();
  expect(html).not.toMatch(/private-|Sell the firm|tag-template/);
  expect(html.length).toBeLessThan(50_000);
});
