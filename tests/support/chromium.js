import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const WAYS = [
  ['found on PATH', onPath],
  ["Playwright's download", fromPlaywright],
  ["Debian's package", fromDebian],
];

/** Finds or installs a Chromium, and says which. The setting is left for Playwright's workers to inherit. */
export function findChromium() {
  const named = process.env.CHROMIUM_PATH;
  if (named && !existsSync(named)) throw new Error(`CHROMIUM_PATH names ${named}, which does not exist.`);
  if (named) return announce(named, 'named in CHROMIUM_PATH');
  for (const [source, find] of WAYS) {
    const path = find();
    if (path) return announce(path, source);
  }
  throw new Error('The browser tests need Chromium. Install it, or set CHROMIUM_PATH to one.');
}

/** For use after `findChromium`. */
export const launchOptions = () => ({
  executablePath: process.env.CHROMIUM_PATH,
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
});

function announce(path, source) {
  console.error(`Chromium: ${path} (${source})`);
  process.env.CHROMIUM_PATH = path;
}

function onPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function fromPlaywright() {
  const path = chromium.executablePath();
  if (!existsSync(path)) run('npx playwright install --no-shell chromium', 300_000);
  return existsSync(path) ? path : undefined;
}

function fromDebian() {
  if (process.getuid?.() !== 0) return undefined;
  run('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium');
  return onPath();
}

function run(command, timeout) {
  spawnSync(command, { shell: true, stdio: ['ignore', process.stderr, process.stderr], timeout });
}
