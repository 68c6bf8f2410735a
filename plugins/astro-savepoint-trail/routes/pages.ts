// This folder is bundled by the host's Astro. Every route of the trail leads to page.astro or to data-file.ts.
import { channel, stylesheets } from 'virtual:savepoint-trail';
import { once } from '../../../src/common/memoize.js';
import { ONLY_PAGE, type Page, type PageModule } from '../../../src/site/page.js';
import { patternInHost, routesOf } from '../../../src/site/routes.js';
import { createSite } from '../../../src/site/site.js';
import { requestSite } from '../handover.js';

// The review pages are left out, or the host would publish their script and stylesheet.
const modules = import.meta.glob<PageModule>([
  '../../../src/site/*/pages/*.{astro,js}',
  '!../../../src/site/review/**',
]);

const hostedSite = once(async () => {
  const { snapshot, audit, hosting } = await requestSite(channel);
  return createSite({ ...snapshot, audit: async () => audit }, { ...hosting, stylesheets });
});

export async function getStaticPaths({ routePattern }: { routePattern: string }) {
  const pages = (await (await moduleOf(routePattern)).pagesOf?.(await hostedSite())) ?? [];
  return pages.map(({ params, view }) => ({ params, props: { view } }));
}

/** The default export of the page that is being rendered, and what to hand it. */
export async function pageFor({ routePattern, props }: { routePattern: string; props: Partial<Page> }) {
  const { view = ONLY_PAGE.view } = props;
  return { main: (await moduleOf(routePattern)).default, props: { site: await hostedSite(), view: view() } };
}

async function moduleOf(routePattern: string): Promise<PageModule> {
  const site = await hostedSite();
  const { mount } = site.settings;
  const route = routesOf(site, mount).find((one) => patternInHost(one, mount) === routePattern);
  const load = modules[`../../../src/site/${route?.file}`];
  if (!load) throw new Error(`The trail has no route ${routePattern}.`);
  return load();
}
