// Most pages do not change when a tag is added. The cache notes what each was made from, and holds none of its text.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { attempt } from '../common/errors.js';
import { recall, remember } from '../files/cache.js';
import type { Shell } from '../site/site.js';

export interface LastBuild {
  /** The file that the last build wrote, if that was from the same view and is untouched. Otherwise a new one. */
  reuseOr(file: string, view: unknown, render: () => Promise<string>): Promise<string | Uint8Array>;
  /** Notes this build's pages for the next. */
  save(): void;
}

export function lastBuildIn(out: string, shell: Shell): LastBuild {
  const [name, fingerprint] = [['pages', resolve(out)], JSON.stringify(shell)];
  const before = recall<Set<string>>(name, fingerprint);
  const now = new Set<string>();

  return {
    async reuseOr(file, view, render) {
      const source = JSON.stringify([file, view], (_, value) => (value instanceof Map ? [...value] : value));
      const old = before && attempt(() => readFileSync(join(out, file)));
      const oldSeal = old && sealOf(source, old);
      if (old && oldSeal && before.has(oldSeal)) {
        now.add(oldSeal);
        return old;
      }
      const text = await render();
      now.add(sealOf(source, text));
      return text;
    },
    save: () => remember(name, fingerprint, { quoted: [], sideFiles: [] }, now),
  };
}

function sealOf(source: string, content: string | Uint8Array): string {
  return createHash('sha256').update(source).update(content).digest('base64');
}
