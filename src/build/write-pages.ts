import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type Route, routesOf } from '../site/routes.js';
import type { Hosting } from '../site/site.js';
import { writeOutput } from './publish.js';
import type { Renderer } from './renderer.js';

export async function writePages({ render, pathsOf }: Renderer, hosting: Hosting, folder: string): Promise<void> {
  for (const route of routesOf(hosting)) {
    for (const path of await pathsOf(route)) {
      const { status, text } = await render(hosting.root, path.split('/').map(encodeURIComponent).join('/'));
      if (status !== 200 && path !== '404') throw new Error(`The page /${path} could not be made (${status}).`);
      writeOutput(join(folder, fileOf(path, route)), text);
      // Lets Ctrl+C in.
      await setImmediate();
    }
  }
}

function fileOf(path: string, { file }: Route): string {
  if (!file.endsWith('.astro')) return path;
  return path === '404' ? '404.html' : `${path}/index.html`;
}
