import { statSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '../common/wording.js';
import { formatBytes } from '../core/summary.js';
import { readManifest } from './manifest.js';

const GITHUB_MAX_BYTES = 1e9;
const CLOUDFLARE_MAX_FILES = 20_000;
const CLOUDFLARE_MAX_FILE_BYTES = 25 * 2 ** 20;
const ADVICE = 'Publish less with --context or --project, or choose another host.';

export function fileSizesIn(site: string): Map<string, number> {
  return new Map(readManifest(site).map((file) => [file, statSync(join(site, file)).size]));
}

export function hostLimitWarnings(sizes: Map<string, number>): string[] {
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  const problems = [...sizes]
    .filter(([, size]) => size > CLOUDFLARE_MAX_FILE_BYTES)
    .map(([file, size]) => `${file} is ${formatBytes(size)}, and Cloudflare Pages takes 25 MiB a file.`);
  if (sizes.size >= CLOUDFLARE_MAX_FILES) {
    problems.push(
      `The site has ${formatCount(sizes.size + 1)} files, and the free plan of Cloudflare Pages takes 20,000.`,
    );
  }
  if (total > GITHUB_MAX_BYTES) problems.push(`The site is ${formatBytes(total)}, and GitHub Pages takes 1 GB.`);
  return problems.map((problem) => `warning: ${problem} ${ADVICE}`);
}
