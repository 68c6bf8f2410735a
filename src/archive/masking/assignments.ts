// Secrets that are known by their label. Every pattern is anchored or bounded, so that no text can make it slow.
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { matchesOf, spanOf } from './matches.js';

const LABELS: [label: string, flags: string][] = [
  [
    '(?:(?<!MON|DON|TUR|HOC|JOC|HOT|WHIS|PRIMARY |FOREIGN )KEY|(?<!BY|COM|-- )PASS|_PAT|(?<![A-Z])(?:AUTH|SALT|DSN|PW)|PWD|SECRET|TOKEN|PASSWORD|CREDENTIALS?|WEBHOOK)(?:_[A-Z0-9_]{1,40})?',
    'dgm',
  ],
  [
    '(?:(?:api|access|account|app|secret|private|auth|client|consumer|signing|encryption|license|master|service|subscription|role)[ _-]?key|(?<=[?&])(?:key|sig)|[_.]pass|pwd|secret_key_base|secret|token|pass(?:word|wd|phrase|code))',
    'dgim',
  ],
];

const QUOTE = String.raw`["'\x60]`;
/** What closes a name in JSON, Markdown or a lookup, as in `"token": `, `**Password:** ` and `env["KEY"] = `. */
const NAME_END = String.raw`(?:\\?${QUOTE}[\])]?|\*\*|\[\d{0,4}\])?`;
/** As in `key: str = `, `KEY: &'static str = ` and Go's `var key string = `. */
const TYPE = String.raw`(?:\??:[ \t]{0,4}[&A-Za-z][\w&'[\]<>|?. ]{0,40}?| +(?:[Ss]tring|As String|\[\]byte))(?= ?= )`;
const SIGN = String.raw`(?<sign>[ \t]*(?::=|=>|<-|[?+]=|::(?= )|=(?!=)|:(?!:))(?:\*\*)?[ \t]*)`;
/** The prefix or the call around a literal, as in `b"…"`, `@"…"` and `String::from("…")`. */
const WRAPPER = String.raw`(?:[bfruL@$]{1,2}|(?:new )?(?:String(?:::from)?|SecretStr|\[\]byte|Secret(?:::new)?)\(|\\)?`;
const QUOTED = String.raw`${WRAPPER}(?<quote>"{3}|'{3}|${QUOTE})(?<quoted>(?:\\.(?=.*\k<quote>)|(?!\k<quote>).){1,4000})\k<quote>`;
const BARE = String.raw`${QUOTE}?(?<bare>[^\s"'\x60]+)(?=(?<rest>[^\n\x60]{0,200}))`;

const ASSIGNMENTS = LABELS.map(
  ([label, flags]) => new RegExp(`${label}${NAME_END}(?:${TYPE})?${SIGN}(?:${QUOTED}|${BARE})`, flags),
);

/** Where a language has no sign between a name and its value. */
const STATEMENTS = LABELS.flatMap(([label, flags]) =>
  [
    // define('KEY', '…'), setenv("KEY", "…"), getenv("KEY", "…")
    String.raw`\([ \t]{0,4}${QUOTE}[\w.-]{0,60}?${label}${QUOTE},[ \t]{0,4}${QUOTED}`,
    // setPassword("…"), #define KEY "…", set(KEY "…")
    String.raw`(?:\b(?:set|with)\w{0,20}?${label}\(|(?:#define |\bset\(|\(def\w{0,5} |\(setq )[\w-]{0,60}?${label} +)${QUOTED}`,
    // A Dockerfile, and shells other than sh
    String.raw`^[ \t]{0,20}(?:ENV|ARG|setenv|setx|set -\w{1,3}) +\w{0,60}?${label} +${QUOTE}?(?<secret>[^\s"'\x60$][^\n"'\x60]{0,400})`,
    // XML, and a pair of name and value in XML or Kubernetes
    String.raw`${label}>(?<secret>[^\s<$][^\n<]{0,400})</`,
    String.raw`(?:name|key)(?:=|: )${QUOTE}?[\w.-]{0,60}?${label}${QUOTE}?,?\s{1,40}value(?:=|: )${QUOTE}?(?<secret>[^\s"'\x60$][^\n"'\x60]{0,400})`,
  ].map((statement) => new RegExp(statement, flags)),
);

/** Stands for a secret without being one: a variable, a placeholder, a type, or code that fetches the value. */
const NO_VALUE =
  /^(?:\$\{?[A-Za-z_]+\}?,?|\$\{\{|<[\w-]+>|[=*_.…[\]{}(),;]+|\[masked\].*|(?:string|str|String|bool|boolean|null|None|nil|undefined|true|false|True|False)[,;:)}\]]*|(?:Optional|Union|Callable)\[[A-Za-z[\],]*|(?:bytes|int|uint)(?:32|64|256)?[,;:)]+|(?:process|os|import|env|config|settings|params|options|args|this|self)\.[A-Za-z_][\w.]*(?:[[(,;)].*)?)$/;
/** A call with only names for arguments, such as `lexer.next()`. One with a literal may hold the secret itself. */
const CALL = /^(?:await |new )?[A-Za-z_]+(?:(?:\.|::|->)[A-Za-z_]+)*\([a-z_., ]*\)[;,]?$/;
/** A setting about secrets, such as `MAX_KEY_LENGTH = 8192`. */
const QUANTITY =
  /^[A-Z_]+_(?:LEN|LENGTH|SIZE|BYTES|BITS|COST|COUNT|LIMIT|MAX|MIN|TTL|TIMEOUT|EXPIRY|SECONDS|MINUTES|HOURS|DAYS|ROUNDS)\W+\d[\d,_]{0,8}\W?$/;
const WORD = /^\p{L}?[\p{Ll}'’-]{0,15}[.,;:!?)]?$/u;

export function findAssignedSecrets(text: string): Span[] {
  // Most prose has no label, and these patterns are the slowest.
  if (!/key|pass|auth|salt|dsn|_pat(?![a-z])|pw|secret|token|credential|webhook|sig=/i.test(text)) return [];
  return [
    ...ASSIGNMENTS.flatMap((pattern) => matchesOf(text, pattern).flatMap((match) => assignedIn(match) ?? [])),
    ...STATEMENTS.flatMap((pattern) => matchesOf(text, pattern).map(spanOf)),
  ];
}

/** Tells `TOKEN=abc` and `password: hunter2` from "the secret: start early" and `TOKEN=$TOKEN`. */
function assignedIn(match: RegExpExecArray): Span | undefined {
  const { sign, bare, rest = '' } = match.groups ?? {};
  const span = spanOf(match);
  if (QUANTITY.test(match[0])) return undefined;
  if (bare === undefined) return span;
  if (NO_VALUE.test(bare)) return undefined;

  const more = rest.replace(/\s+(?:#|\/\/|&&|\||\\$).*|\s+[\w.-]+=.*|\s+$/, '');
  // The next entry of an object is no part of this value.
  if (bare.endsWith(',') && /^\s+["']?[\w.-]+["']?:\s/.test(more)) return { ...span, end: span.end - 1 };
  if (isCall(match[0], bare + more)) return undefined;
  if (more !== '' && takesRestOfLine(match, more)) return { ...span, end: span.end + more.length };
  return sign === '=' || !WORD.test(bare) || (rest.trim() === '' && !/[.!?]$/.test(bare)) ? span : undefined;
}

/** Code puts spaces around its sign. A password that a person made up can look like a call, so it must have no arguments. */
function isCall(assignment: string, value: string): boolean {
  return / :?= /.test(assignment) && CALL.test(value) && (!/^_?p(?:ass|w)/i.test(assignment) || value.includes('()'));
}

/** In a file of settings, where the name opens the line, a value may have spaces. So may a password anywhere. */
function takesRestOfLine({ 0: written, input, index, groups: { sign } = {} }: RegExpExecArray, more: string): boolean {
  const before = input.slice(Math.max(0, index - 80), index).replace(/.*\n/s, '');
  const opensLine = /^[\s>*+-]*[\w.-]*$/.test(before);
  const isPassword = /^_?pass(?:word|wd|phrase)/i.test(written);
  const isSentence = /[.!?]$/.test(more) && !/\d/.test(written + more);
  if (isSentence) return false;
  const isSetting = sign === '=' || /^[A-Z_]{3}/.test(written) || /\w$/.test(before);
  return opensLine ? isPassword || isSetting : isPassword && Boolean(sign?.includes(':'));
}
