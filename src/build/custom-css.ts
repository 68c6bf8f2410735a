import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Rolldown } from 'vite';
import { errorMessage, TrailError } from '../common/errors.js';
import { displayPath } from '../common/paths.js';

export interface CustomStyles {
  /** Paths below the site's root, in the order given. */
  stylesheets: string[];
  /** The stylesheets, and the fonts and images that they refer to. */
  files: Map<string, string | Uint8Array>;
}

export function checkCustomCss(paths: string[]): void {
  const missing = paths.find((path) => !existsSync(path) || !path.endsWith('.css'));
  if (missing) {
    throw new TrailError(
      `"customCss" names ${displayPath(missing)}, which is not a .css file that exists.`,
      'Correct the path.',
    );
  }
}

/** Bundles the owner's stylesheets in memory. Inside a host's site, the host's own Vite does this. */
export async function bundleCustomCss(paths: string[]): Promise<CustomStyles> {
  checkCustomCss(paths);
  const assets = (await Promise.all(paths.map(assetsOf))).flat();
  return {
    stylesheets: assets.map(({ fileName }) => fileName).filter((name) => name.endsWith('.css')),
    files: new Map(assets.map(({ fileName, source }) => [fileName, source])),
  };
}

async function assetsOf(path: string): Promise<Rolldown.OutputAsset[]> {
  const { build } = await import('vite');
  try {
    const { output } = (await build({
      root: dirname(path),
      base: './',
      configFile: false,
      publicDir: false,
      logLevel: 'silent',
      css: { postcss: {} },
      // The content security policy allows no data: address.
      build: { write: false, assetsDir: '_astro', assetsInlineLimit: 0, rolldownOptions: { input: path } },
    })) as Rolldown.RolldownOutput;
    return output.filter((file) => file.type === 'asset');
  } catch (error) {
    throw new TrailError(
      `${displayPath(path)} could not be bundled. Mend it, or take it out of "customCss".`,
      errorMessage(error),
    );
  }
}
