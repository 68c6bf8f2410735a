import { pathToFileURL } from 'node:url';
import { type Fields, fieldsOf } from '../common/json.js';
import { openSqlite } from './sqlite.js';
import { decode } from './text.js';

/** How long to wait for the database's own tool to finish a write. */
const BUSY_MS = 3000;

export interface Database {
  readonly path: string;
  has(table: string): boolean;
  /** One row at a time, with blobs as text. None if there is no such table. */
  rows(table: string, clause?: string, ...values: unknown[]): Iterable<Fields>;
}

/** Opens a SQLite file read-only, beside whichever program is writing to it. */
export function withDatabase<Result>(path: string, use: (database: Database) => Result): Result {
  const connection = openSqlite(`${pathToFileURL(path)}?mode=ro`);
  try {
    // The second lets SQLite read the pages that are left of a file that was cut short.
    connection.exec(`PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA writable_schema = ON`);
    const tables = connection.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").all();
    const has = (table: string) => tables.some((row) => fieldsOf(row).name === table);
    function* rows(table: string, clause = '', ...values: unknown[]): Iterable<Fields> {
      if (!has(table)) return;
      for (const row of connection.prepare(`SELECT * FROM "${table}" ${clause}`).iterate(values)) {
        yield Object.fromEntries(Object.entries(fieldsOf(row)).map(([name, value]) => [name, asText(value)]));
      }
    }
    return use({ path, has, rows });
  } finally {
    connection.close();
  }
}

/** An SQL condition that spares reading the rows in whose column there cannot be a tag. */
export function mayHoldTagIn(column: string): string {
  return `(CAST(${column} AS TEXT) LIKE '%savepoint%' OR CAST(${column} AS TEXT) LIKE '%accepted%timeline%')`;
}

function asText(value: unknown): unknown {
  return value instanceof ArrayBuffer || value instanceof Uint8Array ? decode(new Uint8Array(value)) : value;
}
