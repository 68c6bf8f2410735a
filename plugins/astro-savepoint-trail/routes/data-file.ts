import type { APIContext } from 'astro';
import type { DataFile } from '../../../src/site/page.js';
import { pageFor } from './pages.js';

export { getStaticPaths } from './pages.js';

export async function GET(context: APIContext): Promise<Response> {
  const { main, props } = await pageFor(context);
  return (main as DataFile)(props);
}
