export type Database = unknown;
