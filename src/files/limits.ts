export const MB = 1024 * 1024;

/** One JSONL line, or one conversation of an export. */
export const MAX_RECORD_BYTES = 128 * MB;
export const MAX_NESTING = 256;
export const MAX_UNPACKED_BYTES = 32 * 1024 * MB;
/** An export can be a zip of zips. Without an end to that, a zip can hold itself. */
export const MAX_ARCHIVE_DEPTH = 4;
/** Past this, a note or conversation keeps only the text near its tags. */
export const MAX_TEXT_KEPT = 64 * MB;

/** How much of a file is read at once. */
export const CHUNK_BYTES = MB / 2;
