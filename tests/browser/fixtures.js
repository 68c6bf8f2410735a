import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { buildSite } from '../support/cli.js';
import { serveFolder } from '../support/static-server.js';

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

/** Builds a site of a test's own and serves it. Close it when done. */
export async function hostSite(files, args) {
  const built = await buildSite(files, args);
  return { ...built, ...(await serveFolder(built.dist)) };
}

/** The sample's savepoints, as its JSON gives them. */
export async function sampleSavepoints() {
  const response = await fetch(`${process.env.SAMPLE_URL}savepoints.json`);
  return (await response.json()).savepoints;
}

export async function expectAccessible(page) {
  // The site has no frames, and outside its legacy mode axe opens a second tab for each run.
  const axe = () => new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  // The dark theme changes nothing but colours.
  const checks = { light: axe(), dark: axe().withRules(['color-contrast', 'link-in-text-block']) };
  for (const [colorScheme, check] of Object.entries(checks)) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await check.analyze();
    expect(violations.map(({ id, nodes }) => `${colorScheme}: ${id} at ${nodes[0].target}`)).toEqual([]);
  }
}
