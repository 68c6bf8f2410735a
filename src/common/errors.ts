/** A failure that the user can mend. The command line prints it without a stack trace. */
export class TrailError extends Error {
  override name = 'TrailError';
  readonly exitCode: number = 1;

  constructor(
    readonly problem: string,
    readonly fix: string,
  ) {
    super(`${problem} ${fix}`);
  }
}

export class UsageError extends TrailError {
  override readonly exitCode = 2;
}

/** The code of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For work whose failure changes nothing, such as writing a cache. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
