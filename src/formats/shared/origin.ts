import type { FileOrigin } from '../../files/types.js';

/** The path of a file, also when it is in a zip. */
export function nameOf({ path, member }: FileOrigin): string {
  return member === null ? path : `${path}/${member}`;
}
