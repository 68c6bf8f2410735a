// The site is made and packed in memory, so nothing of a locked one is ever on disk in the clear.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { TrailError } from '../../common/errors.js';
import { formatBytes } from '../../common/wording.js';
import { removeDrafts, replaceFile } from '../../common/writing.js';
import type { Settings } from '../../config/settings.js';
import type { Snapshot } from '../../core/snapshot.js';
import { SITE_SCRIPT } from '../../site/single-file/format.js';
import { startInBackground } from '../background.js';
import { assetsWith, type BuildChecks, hostingOf } from '../build-site.js';
import { bundleCustomCss } from '../custom-css.js';
import { loadRenderer, SINGLE_FILE_PARTS } from '../renderer.js';
import { everyPage } from '../write-pages.js';
import { htmlHolding } from './html.js';
import { checkOutputFile } from './output-file.js';
import { Pack } from './pack.js';
import { selfContained, UsedCharacters } from './styles.js';

export interface SingleFile {
  file: string;
  /** Left out, the file has no lock. */
  password?: string | undefined;
  mostBytes?: number;
}

/** About the most that mail carries, and within what every static host takes as one file. */
const MAX_BYTES = 25e6;
const BASE64_GROWTH = 4 / 3;
/** Each is gzip. Pagefind also takes them decompressed, and they are smaller when compressed together. */
const PAGEFIND_DATA = /\.pf_(?:fragment|index|filter|meta)$/;

/** Writes the whole site as one HTML file. `notes` are for the user. */
export async function buildSingleFile(
  settings: Settings,
  { file, password, mostBytes = MAX_BYTES }: SingleFile,
  { onSnapshot, beforeReplace }: Omit<BuildChecks, 'onHostLimits'>,
): Promise<{ snapshot: Snapshot; notes: string[] }> {
  const isLocked = password !== undefined;
  checkOutputFile(file, isLocked);
  const background = startInBackground(settings, { slash: '/', withMeaning: false });
  try {
    await loadRenderer();
    const styles = await bundleCustomCss(settings.customCss);
    const snapshot = await background.snapshot;
    await onSnapshot(snapshot);

    const hosting = hostingOf({ base: '/', mount: '/', site: undefined }, styles);
    const index = background.index();
    const [pack, used] = [new Pack(), new UsedCharacters()];
    for await (const { file: path, page } of everyPage(snapshot, hosting)) {
      // That one is for crawlers, and no page links to it.
      if (path === 'llms.txt') continue;
      const { body } = await page.render(page.view());
      if (typeof body === 'string') used.add(body);
      pack.add(path, body);
      checkSize(pack.size * BASE64_GROWTH, mostBytes, snapshot);
    }
    addAssets(assetsWith(styles), used, pack);
    const { files, notes } = await index;
    for (const [path, bytes] of files) pack.add(path, PAGEFIND_DATA.test(path) ? gunzipSync(bytes) : bytes);

    const html = Buffer.from(await htmlHolding(pack.finish(), password));
    checkSize(html.length, mostBytes, snapshot);
    // Something else may have been put there while the site was being built.
    checkOutputFile(file, isLocked);
    beforeReplace?.();
    removeDrafts(file);
    replaceFile(file, html);
    return { snapshot, notes: [...notes, ...notesOnWhatIsLeftOut(settings)] };
  } finally {
    await background.stop();
  }
}

/** One script takes the place of the site's many, and fonts go into the stylesheets that name them. */
function addAssets(assets: Map<string, string | Uint8Array>, used: UsedCharacters, pack: Pack): void {
  // The first page waits for these, so they have a block to themselves.
  pack.closeBlock();
  for (const [path, content] of assets) {
    if (path.endsWith('.css')) pack.add(path, selfContained(path, assets, used));
    else if (path.endsWith('.svg')) pack.add(path, content);
  }
  pack.add(SITE_SCRIPT, readFileSync(join(SINGLE_FILE_PARTS, 'site.js')));
  pack.closeBlock();
}

function checkSize(bytes: number, mostBytes: number, { archive }: Snapshot): void {
  if (bytes <= mostBytes) return;
  const lessText = { full: '--context excerpt, ', excerpt: '--context none, ', none: '' }[archive.context];
  throw new TrailError(
    `Nothing was written, because a single file may be ${formatBytes(mostBytes)} at most, and this trail needs more.`,
    `Narrow it with ${lessText}--project, --exclude-project, --since or --until, or leave out --single-file to build a folder.`,
  );
}

function notesOnWhatIsLeftOut({ model, publicDir }: Settings): string[] {
  return [
    model && 'A single file searches by words only: search by meaning is left out.',
    publicDir && 'The files of "publicDir" are not part of a single file, and were not copied.',
  ].flatMap((note) => note || []);
}
