import { constants } from 'node:os';

/** Node skips its `exit` listeners on a signal, and those remove a build's draft. */
export function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}
