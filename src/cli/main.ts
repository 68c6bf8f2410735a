#!/usr/bin/env node
import { CommanderError } from 'commander';
import { errorCode, TrailError } from '../common/errors.js';
import { createProgram } from './program.js';
import { logError } from './terminal.js';

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : 1));

try {
  const program = await createProgram(process.argv[2]);
  await program.parseAsync(process.argv);
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof TrailError) {
    logError(error.message);
    // A failed command may leave a server or a half-done read running.
    process.stderr.write('', () => process.exit(error.exitCode));
  } else {
    throw error;
  }
}
