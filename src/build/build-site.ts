import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checksumOf, checksumOfData } from '../common/checksum.js';
import { timed } from '../common/timing.js';
import { rootOf, type Settings } from '../config/settings.js';
import type { Snapshot } from '../core/snapshot.js';
import type { Hosting } from '../site/site.js';
import { startInBackground } from './background.js';
import { bundleCustomCss, type CustomStyles } from './custom-css.js';
import { Draft } from './draft.js';
import { hostLimitWarnings } from './host-limits.js';
import { checksumOfFiles, LastBuild, recallBuild, rememberBuild } from './last-build.js';
import { filesIn, MANIFEST, manifestOf } from './manifest.js';
import { checkOutputFolder, removeLeftovers, replaceFolder } from './output-folder.js';
import { addPublicFiles, checkPublicDir, publicFiles } from './public-files.js';
import { ASSETS, loadRenderer } from './renderer.js';
import { writePages } from './write-pages.js';

/** The review page's script and stylesheet, which only `serve` has a use for. */
const REVIEW_ASSET = /^review/i;

/** Each is called in this order, also when the site is up to date. Any may throw, which leaves the last site as it was. */
export interface BuildChecks {
  /** Called when the sources are read, before anything is written. */
  onSnapshot(snapshot: Snapshot): Promise<void>;
  onHostLimits(warnings: string[]): void;
  /** Nothing is awaited between this and the renaming of the new site into place. */
  beforeReplace?(): void;
}

/** Writes the trail as a whole site into `out`, unless that already holds it. `notes` are for the user. */
export async function buildSite(
  settings: Settings,
  out: string,
  { onSnapshot, onHostLimits, beforeReplace }: BuildChecks,
): Promise<{ snapshot: Snapshot; notes: string[] }> {
  checkOutputFolder(out, settings.paths);
  checkPublicDir(settings, out);
  const background = startInBackground(settings, { slash: '/', withMeaning: true });
  try {
    const last = new LastBuild(out, settings.cache ? recallBuild(out) : undefined);
    // This thread is idle while the sources are read.
    await loadRenderer();
    const untouched = last.filesIfUntouched();
    const styles = await bundleCustomCss(settings.customCss);
    const snapshot = await background.snapshot;
    await onSnapshot(snapshot);

    const inputs = settings.cache ? checksumOfOthers(settings, styles) + (await background.checksum) : '';
    if (untouched && last.record?.inputs === inputs) {
      onHostLimits(hostLimitWarnings(untouched));
      removeLeftovers(out);
      beforeReplace?.();
      return { snapshot, notes: last.record.notes };
    }

    const hosting = hostingOf(settings, styles);
    const index = background.index(last);
    const write = async (folder: string) => {
      const draft = new Draft(folder, out);
      for (const [file, content] of assetsWith(styles)) draft.write(file, content);
      const pages = await timed('pages', () => writePages(snapshot, hosting, draft, last.record?.pages));
      const { files, pagefind, notes } = await index;
      for (const [file, bytes] of files) draft.write(file, bytes);
      if (settings.publicDir) addPublicFiles(settings.publicDir, draft);
      draft.write(MANIFEST, manifestOf(draft.files.keys()));
      onHostLimits(hostLimitWarnings(draft.files));
      // The folder may have gained files while the site was being built.
      checkOutputFolder(out, settings.paths);
      return { inputs, output: checksumOfFiles(draft.files), pages, pagefind, notes };
    };
    const record = await replaceFolder(out, write, beforeReplace);
    if (settings.cache) rememberBuild(out, record);
    return { snapshot, notes: record.notes };
  } finally {
    await background.stop();
  }
}

/** Of what a site is made from, besides its snapshot. */
function checksumOfOthers(settings: Settings, styles: CustomStyles): string {
  const ownersFiles = Array.from(publicFiles(settings.publicDir), (file) => ({
    ...file,
    bytes: checksumOf(file.bytes),
  }));
  return checksumOfData([settings, styles, ownersFiles]);
}

export function hostingOf(
  { base, mount, site }: Pick<Settings, 'base' | 'mount' | 'site'>,
  { stylesheets }: CustomStyles,
): Hosting {
  const root = rootOf(base, mount);
  return { root, slash: '/', origin: site, mode: 'build', stylesheets: stylesheets.map((path) => `${root}${path}`) };
}

/** The scripts, styles and fonts of a published site, by their paths in it. */
export function assetsWith(styles: CustomStyles): CustomStyles['files'] {
  const own = filesIn(ASSETS).filter((file) => !REVIEW_ASSET.test(basename(file)));
  return new Map([...own.map((file) => [file, readFileSync(join(ASSETS, file))] as const), ...styles.files]);
}
