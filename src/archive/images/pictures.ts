// Turns an image file into what may be published. Encoding is slow, so the results are cached.
import { readFile } from 'node:fs/promises';
import { digest } from '../../common/digest.js';
import { groupBy } from '../../common/group.js';
import { recall, remember } from '../../files/cache.js';
import { stampOf } from '../../files/stamp.js';
import type { StoredImage } from '../collected/schema.js';
import type { ArchiveSettings } from '../settings.js';
import { cleanSvg } from './svg.js';

export type Picture = Omit<StoredImage, 'address'>;

/**
 * By path. A file that is no picture has none.
 * @param shown Each file, with the record that shows it. A cached picture goes when either changes.
 */
export async function picturesAt(shown: { path: string; record: string }[], { root, cache }: ArchiveSettings) {
  const pictures = new Map<string, Picture | undefined>();
  // The cache has room for few entries, so the records share sixteen.
  for (const [group, files] of groupBy(shown, ({ record }) => digest(record).charAt(0))) {
    const key = { name: ['pictures', root, group] };
    const known = (cache && recall<Map<string, { stamp: number; picture: Picture | undefined }>>(key)) || new Map();
    const quoted = files.flatMap(({ path, record }) => [path, record]).map((path) => ({ path, stamp: stampOf(path) }));
    const stamps = new Map(quoted.map(({ path, stamp }) => [path, stamp]));
    const paths = [...new Set(files.map(({ path }) => path))];
    const changed = paths.filter((path) => known.get(path)?.stamp !== stamps.get(path));
    await Promise.all(
      changed.map(async (path) =>
        known.set(path, { stamp: stamps.get(path), picture: await pictureAt(path).catch(() => undefined) }),
      ),
    );
    if (cache && changed.length > 0) remember(key, new Map(paths.map((path) => [path, known.get(path)])), quoted);
    for (const path of paths) pictures.set(path, known.get(path)?.picture);
  }
  return pictures;
}

export async function drawingIn(source: string): Promise<Picture> {
  const data = await cleanSvg(source, async (url) => {
    const bytes = Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
    if (/^[^,]*svg/i.test(url)) {
      const inner = await drawingIn(bytes.toString());
      return `data:image/svg+xml;base64,${Buffer.from(inner.data).toString('base64')}`;
    }
    const { type, data } = await rasterIn(bytes);
    return `data:image/${type};base64,${data}`;
  });
  return { type: 'svg', data };
}

async function pictureAt(path: string): Promise<Picture> {
  const bytes = await readFile(path);
  return /\.svg$/i.test(path) ? drawingIn(new TextDecoder().decode(bytes)) : rasterIn(bytes);
}

async function rasterIn(bytes: Buffer): Promise<Picture> {
  return (await import('./raster.js')).cleanRaster(bytes);
}
