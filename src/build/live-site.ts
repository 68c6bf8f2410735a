import { randomUUID } from 'node:crypto';
import type { ContextLevel } from '../archive/types.js';
import type { Sources } from '../chats/types.js';
import { watchSources } from '../chats/watch.js';
import type { Settings } from '../config/settings.js';
import { snapshotFrom } from '../core/snapshot.js';
import { buildSearchIndex, type SearchIndex } from '../search/index-files.js';
import { setCurrentSite } from '../site/current.js';
import { createSite, type Hosting, type Site } from '../site/site.js';
import { bundleCustomCss, type CustomStyles } from './custom-css.js';

export interface LiveSite {
  current(): Site;
  /** The index of the current site, built when it is first asked for. */
  searchIndex(): Promise<SearchIndex>;
  /** The owner's stylesheets, and what they refer to. */
  styleFiles(): CustomStyles['files'];
  close(): void;
}

export interface Listener {
  /** Called for the first site too. */
  onSite(site: Site): void;
  /** The last good site stays. */
  onError(error: Error): void;
}

/** Keeps the pages' site in step with the sources. */
export async function followSources(
  settings: Settings,
  context: ContextLevel,
  hosting: Hosting,
  { onSite, onError }: Listener,
): Promise<LiveSite> {
  const styles = hosting.mode === 'serve' ? await bundleCustomCss(settings.customCss) : undefined;
  const stylesheets = styles?.stylesheets.map((path) => `${hosting.root}${path}`);
  let site: Site;
  let index: Promise<SearchIndex> | undefined;
  let lastIndexing: Promise<unknown> = Promise.resolve();

  async function show(sources: Sources): Promise<void> {
    const version = hosting.mode === 'serve' ? randomUUID() : undefined;
    site = createSite(await snapshotFrom(sources, settings, context), { ...hosting, version, stylesheets });
    index = undefined;
    setCurrentSite(Promise.resolve(site));
    onSite(site);
  }

  function searchIndex(): Promise<SearchIndex> {
    // Pagefind runs as one service, so one index is finished before the next is begun.
    index ??= lastIndexing.then(() => buildSearchIndex(site));
    lastIndexing = index.catch(() => {});
    return index;
  }

  const watcher = await watchSources(settings, (sources) => sources.then(show).catch(onError));
  try {
    await show(watcher.initial);
  } catch (error) {
    watcher.close();
    throw error;
  }
  return {
    current: () => site,
    searchIndex,
    styleFiles: () => styles?.files ?? new Map(),
    close: () => watcher.close(),
  };
}
