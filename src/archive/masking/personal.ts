// E-mail addresses, and the user names in paths.
import { homedir } from 'node:os';
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { escapeRegExp } from '../../common/patterns.js';
import { findAll } from './matches.js';

const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}`;
const EMAIL = new RegExp(
  String.raw`(?<![${LETTER}\d._%+-])[${LETTER}\d._%+-]+(?:@|%40)(?!\dx\.)(?:[${LETTER}\d-]{1,63}\.){1,8}[${LETTER}]{2,24}`,
  'dgu',
);

/** What stands before a mailing list's address in a link to its public archive. */
const LIST_ARCHIVE =
  /(?:\bmail-archive\.com\/|\/(?:archives?|hyperkitty)\/list\/|\/mailman3\/lists\/|\blists\.apache\.org\/list(?:\.html)?\?)$/;
/** The account that everyone shares on a code host, as in `git@github.com:owner/name` and `ssh://hg@example.org/name`. */
const REMOTE = /^(?:git|hg)@(?:(?:github|gitlab)\.com\b|bitbucket\.org\b|[\w.-]+(?::[\w~/]|\/\w))/;

const USER = String.raw`(?:[\p{L}\d._-]{1,64}(?: [\p{Lu}][\p{L}\d._-]{0,64}){1,2}(?=[\\/])|[\p{L}\d._@-]{0,63}[\p{L}\d_])`;
/** Where another system's disk appears: WSL, Cygwin, Docker, macOS volumes, removable media and network shares. */
const MOUNT = String.raw`/(?:Volumes|(?:run/)?media/[\w.-]{1,32}|media|mnt)/[\w][\w .-]{0,40}|/(?:cygdrive|host_mnt|run/desktop/mnt/host)(?:/[a-z])?|/[A-Za-z](?::|%3[Aa])?|/var|/usr|/export|/nfs|/host|/data|/System/Volumes/Data`;
const ESCAPED_SLASH = String.raw`(?:%(?:25)?(?:2[Ff]|5[Cc])|\\/|\\u002[Ff])`;

const PATH_START = String.raw`(?:(?<![\p{sc=Latin}\d._~-])|(?<=-[A-Z]|://file|//wsl[\w.$]{1,12}/[\w.-]{1,30}|://(?:ssh-remote|wsl)[+%][\w.+%-]{1,60}))(?:${MOUNT})?`;

const USUAL_HOME = new RegExp(
  [
    String.raw`(?<![\p{L}\d])[A-Za-z](?::|%3[Aa])[\\/]{1,4}(?:[Uu]sers|USERS|Documents and Settings)[\\/]{1,4}${USER}`,
    String.raw`\\home\\${USER}|(?<=\$)\\Users\\${USER}`,
    String.raw`${PATH_START}/(?:Users|home)/${USER}(?:%20[\p{L}\d]{1,64}){0,2}`,
    String.raw`(?<![\p{sc=Latin}\d._~-])(?:/root(?=/)|/(?:run/)?media/[a-z][\w.-]{0,31}(?=/[A-Z]))`,
    String.raw`${ESCAPED_SLASH}{1,2}(?:Users|home)${ESCAPED_SLASH}{1,2}[\p{L}\d._-]{1,64}`,
    // Assistants name a folder after the working folder, with hyphens for its slashes.
    String.raw`(?<=projects[\\/])(?:[A-Za-z]-)?-?(?:Users|home)-[\p{L}\d]{1,64}`,
    String.raw`(?<![\p{L}\d-])(?:[A-Za-z]-|-mnt-[a-z]|-)?-Users-[\p{L}\d]{1,64}|(?<=[\\/])--?home-[\p{L}\d]{1,64}(?=-)`,
  ].join('|'),
  'dgu',
);

const OWN_HOME = new RegExp(patternOfHome(homedir()), 'dgu');
/** Every encoding keeps these letters, and looking for them is far quicker than the pattern. */
const IN_OWN_HOME =
  homedir()
    .match(/[A-Za-z\d]{2,}/g)
    ?.at(-1) ?? '';

export const HOME_FOLDER = new RegExp(`${OWN_HOME.source}|${USUAL_HOME.source}`, 'gu');

export function findEmailAddresses(text: string): Span[] {
  return (/@|%40/.test(text) ? findAll(text, EMAIL) : []).filter(
    ({ start, end }) =>
      !LIST_ARCHIVE.test(text.slice(Math.max(0, start - 40), start)) && !REMOTE.test(text.slice(start, end + 2)),
  );
}

export function findHomeFolders(text: string): Span[] {
  const usual = /users|home|root|media|Documents and/i.test(text) ? findAll(text, USUAL_HOME) : [];
  return [...usual, ...(text.includes(IN_OWN_HOME) ? findAll(text, OWN_HOME) : [])];
}

/** One folder as a path, inside a URL or JSON, and as an assistant's folder name. The root of a disk matches nothing. */
function patternOfHome(home: string): string {
  const drive = /^[A-Za-z](?=:)/.exec(home)?.[0];
  const names = home
    .slice(drive ? 2 : 0)
    .split(/[\\/]/)
    .filter(Boolean);
  if (names.length === 0) return '(?!)';

  const slash = String.raw`(?:${ESCAPED_SLASH}{1,2}|[\\/]{1,4})`;
  const path = names.map((name) => `(?:${escapeRegExp(name)}|${escapeRegExp(encodeURIComponent(name))})`).join(slash);
  const letter = drive && `[${drive.toLowerCase()}${drive.toUpperCase()}]`;
  const root = letter
    ? String.raw`(?<![\p{L}\d])(?:/?${letter}(?::|%3[Aa])|(?:/mnt|/cygdrive)?/${letter})${slash}`
    : String.raw`(?:${PATH_START}(?<!(?<!file):/)(?:/|${ESCAPED_SLASH})|(?<=\\[nt])/)`;
  const hyphenated = names.join('-').replace(/[^A-Za-z\d]/g, '-');
  // On its own, a name such as "-app" is more likely a flag.
  const before = names.length > 1 ? String.raw`(?<![\p{L}\d-])` : String.raw`(?<=[\\/])`;
  return String.raw`${root}${path}(?![\p{sc=Latin}\d_]|[.-][\p{L}\d])|${before}${letter ? `${letter}-` : '-?'}-${hyphenated}(?![\p{L}\d])`;
}
