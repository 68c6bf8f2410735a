// E-mail addresses, and the user names in paths.
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { findAll } from './matches.js';

const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}`;
const EMAIL = new RegExp(
  String.raw`(?<![${LETTER}\d._%+-])[${LETTER}\d._%+-]+(?:@|%40)(?!\dx\.)(?:[${LETTER}\d-]{1,63}\.){1,8}[${LETTER}]{2,24}`,
  'dgu',
);

const USER = String.raw`(?:[\p{L}\d._-]{1,64}(?: [\p{Lu}][\p{L}\d._-]{0,64}){1,2}(?=[\\/])|[\p{L}\d._@-]{0,63}[\p{L}\d_])`;
/** Where another system's disk appears: WSL, Cygwin, Docker, macOS volumes, removable media and network shares. */
const MOUNT = String.raw`/(?:Volumes|(?:run/)?media/[\w.-]{1,32}|media|mnt)/[\w][\w .-]{0,40}|/(?:cygdrive|host_mnt|run/desktop/mnt/host)(?:/[a-z])?|/[A-Za-z](?::|%3[Aa])?|/var|/usr|/export|/nfs|/host|/data|/System/Volumes/Data`;
const ESCAPED_SLASH = String.raw`(?:%(?:25)?(?:2[Ff]|5[Cc])|\\/|\\u002[Ff])`;

export const HOME_FOLDER = new RegExp(
  [
    String.raw`(?<![\p{L}\d])[A-Za-z](?::|%3[Aa])[\\/]{1,4}(?:[Uu]sers|USERS|Documents and Settings)[\\/]{1,4}${USER}`,
    String.raw`\\home\\${USER}|(?<=\$)\\Users\\${USER}`,
    String.raw`(?:(?<![\p{sc=Latin}\d._~-])|(?<=-[A-Z]|://file|//wsl[\w.$]{1,12}/[\w.-]{1,30}|://(?:ssh-remote|wsl)[+%][\w.+%-]{1,60}))(?:${MOUNT})?/(?:Users|home)/${USER}(?:%20[\p{L}\d]{1,64}){0,2}`,
    String.raw`(?<![\p{sc=Latin}\d._~-])(?:/root(?=/)|/(?:run/)?media/[a-z][\w.-]{0,31}(?=/[A-Z]))`,
    String.raw`${ESCAPED_SLASH}{1,2}(?:Users|home)${ESCAPED_SLASH}{1,2}[\p{L}\d._-]{1,64}`,
    // Assistants name a folder after the working folder, with hyphens for its slashes.
    String.raw`(?<=projects[\\/])(?:[A-Za-z]-)?-?(?:Users|home)-[\p{L}\d]{1,64}`,
    String.raw`(?<![\p{L}\d-])(?:[A-Za-z]-|-mnt-[a-z]|-)?-Users-[\p{L}\d]{1,64}|(?<=[\\/])--?home-[\p{L}\d]{1,64}(?=-)`,
  ].join('|'),
  'dgu',
);

export function findEmailAddresses(text: string): Span[] {
  return /@|%40/.test(text) ? findAll(text, EMAIL) : [];
}

export function findHomeFolders(text: string): Span[] {
  return /users|home|root|media|Documents and/i.test(text) ? findAll(text, HOME_FOLDER) : [];
}
