import { statSync } from 'node:fs';
import { readPackage } from './paths.js';

/** Changes whenever this code is upgraded, installed or compiled, so that no other code's work is taken for its own. */
export function productBuild(): string {
  return `${readPackage().version} ${statSync(new URL(import.meta.url)).ctimeMs} ${process.version}`;
}
