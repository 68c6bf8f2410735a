import { createRequire } from 'node:module';
import type Sqlite from 'libsql';
import { TrailError } from '../common/errors.js';

/** Most commands need no database, so the native library is loaded only here. */
export function openSqlite(location: string): Sqlite.Database {
  return new (loadLibrary())(location);
}

function loadLibrary(): typeof Sqlite {
  try {
    return createRequire(import.meta.url)('libsql');
  } catch {
    throw new TrailError(
      `SQLite could not be loaded for ${process.platform} on ${process.arch}.`,
      'Reinstall the package with its optional dependencies. On Windows on Arm, use the x64 build of Node.',
    );
  }
}
