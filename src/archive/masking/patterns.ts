// Every pattern is anchored or bounded, so that no text can make it slow.
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';

// The quotes and stars are those of JSON and Markdown, as in `"token": "…"` and `**Password:** …`.
const SIGN = String.raw`(?:["'\x60]|\*\*)?(?<sign>[ \t]*(?::=|=>|[=:])(?:\*\*)?[ \t]*)`;
const QUOTED = String.raw`(?<quote>["'\x60])(?<quoted>(?:(?!\k<quote>).){1,4000})\k<quote>`;
const BARE = String.raw`["'\x60]?(?<bare>[^\s"'\x60]+)(?=(?<lineEnd>[ \t]{0,80}$)|)`;
const VALUE = `${SIGN}(?:${QUOTED}|${BARE})`;

const ASSIGNMENTS = [
  new RegExp(
    `(?:(?<!MON|DON|TUR|HOC|JOC|HOT|WHIS)KEY|(?<!BY|COM)PASS|(?<![A-Z])(?:AUTH|SALT|DSN)|PWD|SECRET|TOKEN|PASSWORD|CREDENTIALS?)(?:_[A-Z0-9_]{1,40})?${VALUE}`,
    'dgm',
  ),
  new RegExp(
    `(?:(?:api|access|account|secret|private|auth|signing|encryption|license|master)[ _-]?key|(?<=[?&])(?:key|sig)|_pass|_pwd|secret_key_base|secret|token|pass(?:word|wd|phrase))${VALUE}`,
    'dgim',
  ),
];

/** Where a pattern has a `secret` group, only that is masked. */
const CREDENTIALS = [
  /:\/\/[^\s:/@]{0,256}:(?<secret>[^\s/]{1,512}|(?!\d+\/)[^\s@]{1,512})@/dg,
  // Most keys in lower case are ordinary, as in `sort_key=name`, so here the value has to look random.
  /(?<![a-z])key=(?=[a-z_-]{0,64}[\dA-Z])(?<secret>[\w+/=-]{8,})/dg,
  /(?:--password|--token|--api-key|\bcurl\b.{0,200} (?:-u|--user) ["']?[^\s:]{1,64}(?=:))[ :]["']?(?<secret>[^\s"'`$<-][^\s"'`]*)/dg,
  /authorization["']?[ \t]*[:=][ \t]*["']?(?:bearer|basic|token)[ \t]+(?<secret>[\w.~+/=-]+)/dgi,
  /\b(?:[Bb]earer|BEARER)[ \t]+(?![A-Z]?[a-z-]{1,19}(?![\w~+/=-]))(?<secret>[\w.~+/=-]{8,})/dg,
  /(?<![\w-])eyJ[\w-]{5,}\.[\w-]{2,}\.[\w-]*/dg,
  /(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|AIza|glpat-|hf_|gh[pousr]_|github_pat_)(?=[\w-]{0,200}[\dA-Z])[\w-]{20,}/dg,
  // A key that was cut short or shortened for display is still a key.
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:\s|\\n|>)*(?:[\w-]{1,20}: .*|[\w+/=]{16,}|[\w+/=]{1,15}(?=(?:\s|\\n)*-----END)))*(?:(?:\s|\\n)*-----END[A-Z ]{0,40}-----)?/dg,
];

const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}`;
const EMAIL = new RegExp(
  String.raw`(?<![${LETTER}\d._%+-])[${LETTER}\d._%+-]+(?:@|%40)(?!\dx\.)(?:[${LETTER}\d-]{1,63}\.){1,8}[${LETTER}]{2,24}`,
  'dgu',
);

const USER = String.raw`(?:[\p{L}\d._-]{1,64}(?: [\p{Lu}][\p{L}\d._-]{0,64}){1,2}(?=[\\/])|[\p{L}\d._@-]{0,63}[\p{L}\d_])`;
export const HOME_FOLDER = new RegExp(
  [
    String.raw`(?<![\p{L}\d])[A-Za-z]:[\\/]{1,4}[Uu]sers[\\/]{1,4}${USER}`,
    String.raw`\\home\\${USER}`,
    String.raw`(?:(?<![\p{sc=Latin}\d._~-])|(?<=-[A-Z]|://file))(?:/mnt/[a-z]|/[a-z]|/var|/usr|/export|/System/Volumes/Data)?/(?:Users|home)/${USER}`,
    String.raw`(?<![\p{sc=Latin}\d._~-])/root(?=/)`,
    // Claude Code and Cursor name a log's folder after its working folder.
    String.raw`(?<=projects[\\/])(?:[A-Za-z]-)?-?(?:Users|home)-[\p{L}\d]{1,64}`,
  ].join('|'),
  'dgu',
);

export function findCredentials(text: string): Span[] {
  // Most prose has no sign of an assignment, and these patterns are the slowest.
  const assigned = (/[=:]/.test(text) ? ASSIGNMENTS : []).flatMap((pattern) =>
    matchesOf(text, pattern).filter(assignsSecret).map(spanOf),
  );
  return [...assigned, ...CREDENTIALS.flatMap((pattern) => findAll(text, pattern))];
}

export function findEmailAddresses(text: string): Span[] {
  return /@|%40/.test(text) ? findAll(text, EMAIL) : [];
}

export function findHomeFolders(text: string): Span[] {
  return /[\\/]/.test(text) ? findAll(text, HOME_FOLDER) : [];
}

export function findAll(text: string, pattern: RegExp): Span[] {
  return matchesOf(text, pattern).map(spanOf);
}

/** Most texts have no match, and `matchAll` copies its pattern on every call. */
function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  return text.search(pattern) === -1 ? [] : [...text.matchAll(pattern)];
}

/** Tells `TOKEN=abc` and `password: hunter2` from "the secret: start early" and `TOKEN=$TOKEN`. */
function assignsSecret({ groups = {} }: RegExpExecArray): boolean {
  const { sign, bare, lineEnd } = groups;
  if (bare === undefined) return true;
  if (/^(\$\{?[A-Z_]+\}?|<[\w-]+>|[=*_]+|\[masked\].?)$/.test(bare)) return false;
  const isWord = /^\p{L}?[\p{Ll}'’-]{0,15}[.,;:!?)]?$/u.test(bare);
  return sign === '=' || !isWord || (lineEnd !== undefined && !/[.!?]$/.test(bare));
}

function spanOf(match: RegExpExecArray): Span {
  const { secret, quoted, bare } = match.indices?.groups ?? {};
  const [start, end] = secret ?? quoted ?? bare ?? [match.index, match.index + match[0].length];
  return { start, end };
}
