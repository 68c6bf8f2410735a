// Astro bundles this file with the pages, and renderer.ts imports the result.
import { createApp } from 'astro/app/entrypoint';

type Params = Record<string, string | number | undefined>;

interface PageModule {
  getStaticPaths?(): Promise<{ params: Params }[]>;
  /** All that the page shows besides the shell, as plain data. A build renders it again only when this changes. */
  viewOf?(params: Params): Promise<unknown>;
}

const app = createApp({ streaming: false });
const modules = import.meta.glob<PageModule>('../site/*/pages/*.{astro,js}');

/** The base that the pages were bundled under. */
export const base: string = import.meta.env.BASE_URL;

export function render(request: Request): Promise<Response> {
  return app.render(request);
}

/** Every page that a route's file makes. */
export async function pagesOf(file: string) {
  const { getStaticPaths, viewOf } = (await modules[`../site/${file}`]?.()) ?? {};
  const pages = (await getStaticPaths?.()) ?? [{ params: {} as Params }];
  return pages.map(({ params }) => ({ params, view: viewOf && (() => viewOf(params)) }));
}
