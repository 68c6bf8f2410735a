// The archive that the trail's tests draw, and the ways in which they look at it.
import { tag } from '../support/archive.js';
import { expect, hostSite, savepointsOf, test } from './fixtures.js';

const on = (day) => `2026-${day}T12:00:00Z`;
const shed = (headline, day, fields) => tag(headline, { project: 'shed', timestamp: on(day), ...fields });
const revision = { function: 'revision', keywords: 'roof, covering' };
export const MARKUP = 'Paint it <img src=x onerror=alert(1)> green.';
const NOTES = [
  shed('Cover the roof with felt.', '01-10', { id: 'felt', keywords: 'roof, covering', importance: 'High' }),
  shed('Cover the roof with tin.', '03-10', { ...revision, supersedes: 'felt', context: 'Felt tore in a gale.' }),
  shed('Cover the roof with slate, not tin.', '06-10', revision),
  shed(MARKUP, '08-10', { category: 'finish' }),
  shed('Buy a padlock.', '', { timestamp: null }),
  ...Array.from({ length: 50 }, (_, second) =>
    tag(`Sow tray ${second}.`, {
      project: 'garden',
      timestamp: `2026-05-01T10:00:${String(second).padStart(2, '0')}Z`,
    }),
  ),
  ...Array.from({ length: 38 }, (_, index) =>
    tag(`Begin job ${index}.`, { project: `work-${10 + index}`, function: 'milestone', timestamp: on('04-01') }),
  ),
];

/** Both are filled before the tests of a file that calls `hostTrail`. */
export const site = {};
export const ids = {};

export function hostTrail() {
  test.beforeAll(async () => {
    Object.assign(site, await hostSite({ 'content/private-folder/notes.md': NOTES.join('\n\n') }));
    const savepoints = await savepointsOf(site);
    const idOf = (words) => savepoints.find(({ headline }) => headline.includes(words)).id;
    const words = { felt: 'felt', tin: 'with tin', slate: 'slate', paint: 'Paint', tray: 'tray 25', job: 'job 37' };
    for (const [name, text] of Object.entries(words)) ids[name] = idOf(text);
  });
  test.afterAll(() => site.close());
}

export const chart = (page) => page.getByRole('application');
export const card = (page) => page.getByRole('region', { name: 'Selected savepoint' });
export const headline = (page) => card(page).getByRole('heading');
export const summary = (page) => page.locator('.chart-summary');
export const ring = (page) => page.locator('.ring.selected');
export const param = (page, name) => new URL(page.url()).searchParams.get(name);

export async function open(page, query = '') {
  await page.goto(`${site.url}trail/${query && `?${query}`}`);
  await expect(page.locator('[data-chart]:not([aria-busy]):is([data-drawn], [data-list])')).toBeVisible();
}

export async function centreOf(locator) {
  await expect(locator).toBeVisible();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export const mark = (page, id) => page.locator(`.mark[data-id="${id}"]`);
export const standing = (page) => page.locator('.chart .stands');
export const rowOf = (page, id) => page.locator('.row', { has: mark(page, id) });

/** The pairs of texts that overlap, among those on the screen. */
export function overlapsIn(page, selector) {
  return page.locator(selector).evaluateAll((texts) => {
    const boxes = texts.map((text) => ({ text: text.textContent, box: text.getBoundingClientRect() }));
    const overlap = ({ box: a }, { box: b }) =>
      a.left < b.right && b.left < a.right && a.top + 4 < b.bottom && b.top + 4 < a.bottom;
    return boxes.flatMap((a, index) =>
      boxes
        .slice(index + 1)
        .filter((b) => overlap(a, b))
        .map((b) => [a.text, b.text]),
    );
  });
}

export const headlinesOnScreen = (page) =>
  standing(page).evaluateAll(
    (texts) => texts.filter((text) => text.getBoundingClientRect().bottom < innerHeight).length,
  );
