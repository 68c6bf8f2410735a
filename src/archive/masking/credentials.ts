// Secrets that are known by their shape or their place, and that secretlint's rules lack.
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { findAll } from './matches.js';

const KEY_PREFIXES = [
  // Models, search and vector stores
  'sk-|sk_|gsk_|xai-|pplx-|r8_|hf_|fw_|csk-|nvapi-|tvly-|pcsk_|lsv2_|tgp_v1_|jina_|AIza|ya29\\.|GOCSPX-|ABSK',
  // Clouds and hosts
  'do[opr]_v1_|sbp_|sb_secret_|fo1_|fm[12][ar]?_|vc[pkia]_|nf[pcou]_|rnd_|dapi|pscale_(?:tkn|pw|oauth)_|hv[sb]\\.|dp\\.(?:st|pt)\\.|tskey-|napi_|HRKU-|AGE-SECRET-KEY-',
  // Code, packages, payments and mail
  'glpat-|gh[pousr]_|github_pat_|npm_|pypi-|dckr_pat_|ATATT|lin_api_|ntn_|secret_|figd_|PMAK-|sntry[su]_|gl(?:c|sa)_|rk_|whsec_|shp(?:at|ss)_|xox[a-z][.-]|xapp-|SG\\.|re_|xkeysib-',
].join('|');

const WEBHOOKS = [
  String.raw`hooks\.slack\.com/\w+`,
  String.raw`discord(?:app)?\.com/api/webhooks`,
  String.raw`(?:webhook|outlook)\.office(?:365)?\.com/webhook\w{0,2}`,
  String.raw`hooks\.zapier\.com/hooks/\w+`,
  String.raw`hook\.[\w.]{0,10}(?:make|integromat)\.com`,
  String.raw`maker\.ifttt\.com/trigger`,
  String.raw`chat\.googleapis\.com/v1/spaces`,
  String.raw`hc-ping\.com|webhook\.site`,
  // Any other address that says it is one, and ends in something that cannot be guessed
  String.raw`(?:/api)?/(?:web)?hooks?(?=/[\w/-]{0,80}?(?=[\w-]{0,40}\d)[A-Za-z\d_]{16}|/[\da-f]{8}-[\da-f]{4}-)`,
].join('|');

const ARGUMENT = String.raw`(?:(?<quote>["'])(?<quoted>[^\n"'$]{1,400})\k<quote>|(?<secret>[^\s"'\x60$<-][^\s"'\x60]*))`;

const CREDENTIALS = [
  /:\/\/[^\s:/@]{0,256}:(?<secret>[^\s/]{1,512}|(?!\d+\/)[^\s@]{1,512})@/dg,
  // Most keys in lower case are ordinary, as in `sort_key=name` and `key=SortKey{…}`, so the value has to look random.
  /(?<![a-z])key=(?!(?:[A-Z][a-z]{2,20}){1,6}[{([])(?=[a-z_-]{0,64}[\dA-Z])(?<secret>[\w+/=-]{8,})/dg,
  /\bcurl\b.{0,200} (?:-u|--user) ["']?[^\s:]{1,64}:(?<secret>[^\s"'`$<-][^\s"'`]*)/dg,
  new RegExp(`--(?:[a-z]{1,12}-)?(?:password|token|api-key|secret) ${ARGUMENT}`, 'dg'),
  new RegExp(
    String.raw`(?:\b(?:mysql|mariadb)\w{0,6} (?:.{0,200}? )?-p|\b(?:sshpass|docker login|mongosh) (?:.{0,200}? )?-p ?|\bredis-cli (?:.{0,200}? )?-a )${ARGUMENT}`,
    'dg',
  ),
  /\b(?:identified by|(?:with|encrypted) password) '(?<secret>[^\n']{1,400})'/dgi,
  /\blogin \S{1,100}\s{1,20}password (?<secret>(?=\S{0,40}[\d_])\S+)/dg,
  /authorization["']?[ \t]*[:=][ \t]*["']?(?:bearer|basic|token)[ \t]+(?<secret>[\w.~+/=-]+)/dgi,
  /\b(?:[Bb]earer|BEARER)[ \t]+(?![A-Z]?[a-z-]{1,19}(?![\w~+/=-]))(?<secret>[\w.~+/=-]{8,})/dg,
  /(?<![\w-])eyJ[\w-]{5,}\.[\w-]{2,}\.[\w-]*/dg,
  // What follows a prefix must look random: a long unbroken run with a digit or a capital in it.
  new RegExp(
    String.raw`(?<![\w-])(?:${KEY_PREFIXES})(?=[\w.-]{0,200}?(?=[a-z]{0,40}[\dA-Z])[A-Za-z\d]{12})[\w-]{10}[\w.+/=-]{9,}[\w=-]`,
    'dg',
  ),
  /(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|AIza|glpat-)(?=[\w-]{0,200}[\dA-Z])[\w-]{20,}/dg,
  new RegExp(String.raw`(?:${WEBHOOKS})/(?<secret>[\w@%/=?&:-]{8}[\w@%/=?&:.-]*[\w=-])`, 'dg'),
  // A Telegram bot's token
  /(?<!\d)\d{8,10}:AA[\w-]{30,}/dg,
  // A key that was cut short or shortened for display is still a key.
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:\s|\\n|>)*(?:[\w-]{1,20}: .*|[\w+/=]{16,}|[\w+/=]{1,15}(?=(?:\s|\\n)*-----END)))*(?:(?:\s|\\n)*-----END[A-Z ]{0,40}-----)?/dg,
];

export function findCredentials(text: string): Span[] {
  return CREDENTIALS.flatMap((pattern) => findAll(text, pattern));
}
