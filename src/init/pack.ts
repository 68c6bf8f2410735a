import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TrailError } from '../common/errors.js';
import { packageRoot, readPackage } from '../common/paths.js';

/** This very package as a tarball, so that a host can install it however it came to this machine. */
export function packSelf(): Buffer {
  const folder = mkdtempSync(join(tmpdir(), 'savepoint-trail-'));
  try {
    // Packing runs `prepare`, which needs the source, and an installed package has none.
    const { scripts: _, ...manifest } = readPackage();
    writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
    for (const name of ['lib', 'public', 'LICENSE'])
      cpSync(join(packageRoot, name), join(folder, name), { recursive: true });
    execSync('npm pack', { cwd: folder, stdio: 'ignore' });
    return readFileSync(join(folder, `${manifest.name}-${manifest.version}.tgz`));
  } catch {
    throw new TrailError(
      '"npm pack" could not make a copy of savepoint-trail for the host to install.',
      'Check that npm is on your PATH.',
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
