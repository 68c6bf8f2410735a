import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { expectHead } from '../support/reader.js';

export { hostSite } from './host.js';
export { expect };

/** `page.goto('trail/')` opens the sample. A script error, a policy violation or a foreign request fails the test. */
export const test = base.extend({
  baseURL: process.env.SAMPLE_URL,

  async page({ page }, use) {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    page.on(
      'request',
      (request) => /^https?:\/\/(?!127\.0\.0\.1|localhost)/.test(request.url()) && faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** A site's savepoints, as its JSON gives them. */
export async function savepointsOf({ url }) {
  return (await (await fetch(`${url}savepoints.json`)).json()).savepoints;
}

export const sampleSavepoints = () => savepointsOf({ url: process.env.SAMPLE_URL });

/** Opens the reader at a savepoint by its address, which spares the two pages on the way there. */
export async function readAt(page, site, headline) {
  const { position } = (await savepointsOf(site)).find((savepoint) => savepoint.headline === headline);
  await page.goto(
    `${site.url}conversations/${position.conversation}/?branch=${position.branch}&depth=${position.depth}`,
  );
  await expectHead(page, headline);
}

export async function expectAccessible(page) {
  const options = { resultTypes: ['violations'] };
  const listed = (violations) => violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`);
  await page.emulateMedia({ colorScheme: 'light' });
  // The site has no frames, and outside its legacy mode axe opens a second tab for each run.
  const light = await new AxeBuilder({ page }).setLegacyMode().options(options).analyze();
  expect(listed(light.violations), 'in the light theme').toEqual([]);

  // The dark theme changes nothing but colours, and axe is in the page by now.
  await page.emulateMedia({ colorScheme: 'dark' });
  const ofColour = { ...options, runOnly: ['color-contrast', 'link-in-text-block'] };
  const dark = await page.evaluate(async (own) => (await window.axe.run(own)).violations, ofColour);
  expect(listed(dark), 'in the dark theme').toEqual([]);
}
