// Astro bundles this file with the pages, and renderer.ts imports the result.
import { createApp } from 'astro/app/entrypoint';

type Params = Record<string, string | number | undefined>;

const app = createApp({ streaming: false });
const pages = import.meta.glob<{ getStaticPaths?(): Promise<{ params: Params }[]> }>('../site/*/pages/*.{astro,js}');

/** The base that the pages were bundled under. */
export const base: string = import.meta.env.BASE_URL;

export function render(request: Request): Promise<Response> {
  return app.render(request);
}

/** The parameters of every page that a route's file makes. */
export async function paramsOf(file: string): Promise<Params[]> {
  const page = await pages[`../site/${file}`]?.();
  return (await page?.getStaticPaths?.())?.map(({ params }) => params) ?? [{}];
}
