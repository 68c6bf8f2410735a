import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type Route, routesOf } from '../site/routes.js';
import type { Hosting } from '../site/site.js';
import type { LastBuild } from './last-build.js';
import { writeOutput } from './publish.js';
import type { Renderer } from './renderer.js';

/** @param last Left out, every page is rendered. */
export async function writePages(
  renderer: Renderer,
  hosting: Hosting,
  folder: string,
  last?: LastBuild,
): Promise<void> {
  for (const route of routesOf(hosting)) {
    for (const { path, view } of await renderer.pagesOf(route)) {
      const [file, render] = [fileOf(path, route), () => textOf(renderer, hosting, path)];
      writeOutput(join(folder, file), await (last && view ? last.reuseOr(file, await view(), render) : render()));
      // Lets Ctrl+C in.
      await setImmediate();
    }
  }
  last?.save();
}

async function textOf({ render }: Renderer, { root }: Hosting, path: string): Promise<string> {
  const { status, text } = await render(root, path.split('/').map(encodeURIComponent).join('/'));
  if (status !== 200 && path !== '404') throw new Error(`The page /${path} could not be made (${status}).`);
  return text;
}

function fileOf(path: string, { file }: Route): string {
  if (!file.endsWith('.astro')) return path;
  return path === '404' ? '404.html' : `${path}/index.html`;
}
