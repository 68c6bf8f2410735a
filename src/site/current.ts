// Astro bundles the pages, so they cannot import the pipeline's result. They share a process with it, though,
// and a promise lets the sources be read while Astro is still bundling.
import type { Site } from './site.js';

const KEY = Symbol.for('savepoint-trail.site');
const shared = globalThis as { [KEY]?: Promise<Site> };

export function setCurrentSite(site: Promise<Site>): void {
  shared[KEY] = site;
}

export function currentSite(): Promise<Site> {
  return (
    shared[KEY] ?? Promise.reject(new Error("The trail's pages must be rendered by the process that read its sources."))
  );
}

/** A page's answer to a URL that names nothing. Only pages rendered on demand are ever asked for one. */
export function notFound(): Response {
  return new Response(null, { status: 404 });
}
