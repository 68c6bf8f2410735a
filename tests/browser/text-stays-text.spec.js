import { claudeLog, tag } from '../support/archive.js';
import { expect, hostSite, savepointsOf, test } from './fixtures.js';

const MARKUP = `</script></title><img src=x onerror="document.title='ran'"> & "quoted" ]]>`;
const PROJECTS = ['../x', 'C++', 'C#', '日本語', '__proto__', MARKUP];
const TALK = `${MARKUP}\n\n[run](javascript:alert(1)) ![pixel](https://example.org/pixel.png)`;

let site;
let savepoints;
test.beforeAll(async () => {
  const fields = {
    context: MARKUP,
    keywords: MARKUP,
    category: MARKUP,
    function: MARKUP,
    author: MARKUP,
    project: MARKUP,
  };
  const many = Array.from({ length: 51 }, (_, index) =>
    tag(`Entry ${index}.`, { project: 'long', timestamp: '2026-01-05' }),
  );
  site = await hostSite(
    {
      'content/a.jsonl': claudeLog([TALK, tag(`Marked ${MARKUP}`, fields)], { title: MARKUP }),
      'content/b.md': [
        ...PROJECTS.map((project, index) => tag(`In project ${index}.`, { project, id: `../up${index}` })),
        ...many,
      ].join('\n'),
    },
    ['--context', 'full', '--title', MARKUP, '--site', 'https://example.org'],
  );
  savepoints = await savepointsOf(site);
});
test.afterAll(() => site.close());

test('markup in any field or message is shown as text on every page', async ({ page }) => {
  const { id, position } = savepoints.find(({ headline }) => headline.startsWith('Marked'));
  const paths = [
    '',
    'projects/',
    `savepoints/${id}/`,
    `conversations/${position.conversation}/`,
    `trail/?selected=${id}`,
    'search/?q=marked',
    'audit/',
  ];
  for (const path of paths) {
    await page.goto(`${site.url}${path}`);
    await expect(page.locator('main'), path).toContainText(
      path.startsWith('search') ? `Marked ${MARKUP}` : '<img src=x',
    );
    await expect(page.locator('img, a[href^="javascript"]'), path).toHaveCount(0);
    await expect(page).toHaveTitle(/<img src=x/);
  }
});

test('the feed is well-formed, and its descriptions are escaped for readers that take them as HTML', async ({
  page,
}) => {
  await page.goto(site.url);
  const item = await page.evaluate(async () => {
    const feed = new DOMParser().parseFromString(await (await fetch('feed.xml')).text(), 'application/xml');
    const marked = [...feed.querySelectorAll('item')].find((node) => node.querySelector('description'));
    return [...marked.querySelectorAll('title, description')].map((node) => node.textContent);
  });
  expect(item).toEqual([`Marked ${MARKUP}`, expect.stringMatching(/^&lt;\/script&gt;/)]);
});

test('awkward project names each get a page of their own', async ({ page }) => {
  await page.goto(`${site.url}projects/`);
  const linkTo = (name) => page.getByRole('heading').getByRole('link', { name, exact: true });
  const addresses = await Promise.all(PROJECTS.map((name) => linkTo(name).evaluate(({ href }) => href)));
  for (const [index, name] of PROJECTS.entries()) {
    await page.goto(addresses[index]);
    await expect(page.locator('h1')).toHaveText(name);
  }
});

test('long lists are paged', async ({ page }) => {
  for (const path of ['projects/long/', 'timeline/2026-01/']) {
    await page.goto(`${site.url}${path}`);
    await expect(page.locator('.headline')).toHaveCount(50);
    await page.getByRole('link', { name: 'Older' }).click();
    await expect(page).toHaveURL(`${site.url}${path}2/`);
    await expect(page.locator('.headline')).toHaveCount(1);
  }
});
