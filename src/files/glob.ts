import picomatch from 'picomatch';
import { expandHome, withForwardSlashes } from '../common/paths.js';

/**
 * Makes a test for one of the owner's globs, which may start with `~` and may have Windows separators.
 * A glob that matches a folder matches all that is in it. Case never matters, nor how the words of a name are joined.
 * @param atAnyDepth Lets a relative glob match further down too, as one without a slash does in `.gitignore`.
 */
export function globMatcher(glob: string, atAnyDepth = !/[\\/]./.test(glob)): (path: string) => boolean {
  // A backslash may be a separator or an escape, so both readings are tried.
  const readings = [expandHome(glob.replaceAll('\\', '/')), expandHome(glob)].map((reading) =>
    portable(reading).replace(/(?<=.)\/$/, ''),
  );
  // "Notes (old)" is a folder's name before it is a pattern.
  const literal = readings.map((reading) => reading.replace(/[()[\]{}]/g, '\\$&'));
  const globs = [...new Set([...readings, ...literal])]
    .flatMap((one) => (atAnyDepth && !/^(?:\/|\.\.?\/|\w:)/.test(one) ? [one, `**/${one}`] : [one]))
    .flatMap((one) => [one, `${one}/**`]);
  const matches = picomatch(globs, { dot: true, nocase: true });
  // In brackets a hyphen makes a range.
  const joined = globs.filter((one) => !one.includes('[')).map(withoutSeparators);
  const matchesJoined = picomatch(joined, { dot: true, nocase: true });
  return (path) => matches(portable(path)) || matchesJoined(withoutSeparators(portable(path)));
}

function portable(path: string): string {
  return withForwardSlashes(path).normalize('NFC');
}

function withoutSeparators(path: string): string {
  return path.replace(/(?<=[\p{L}\p{N}])[ _-]+(?=[\p{L}\p{N}])/gu, '');
}
