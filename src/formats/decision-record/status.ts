// A record's status, from the words that seven languages have for it.

import { plainText } from './sections.js';
import { PARTIAL, sentencesIn } from './sentences.js';

/** In the order of a record's life. */
const MEANINGS = ['proposed', 'stands', 'rejected', 'deprecated', 'superseded'] as const;
type Meaning = (typeof MEANINGS)[number];

/** Words that end at a space, and then those of Chinese and Japanese, which need none. */
const WORDS: Record<Meaning, [string, string]> = {
  proposed: [
    'propos(?:ed|al)|draft(?:ed)?|pending|tbd|open|wip|rfc|new|idea|(?:in|under) (?:review|discussion|consideration|progress)|review|discussion|work in progress|on hold|deferred|postponed|submitted|incomplete|undecided|exploring|experimental|candidate|needs (?:review|discussion)|awaiting \\p{L}+|not[- ](?:yet )?(?:implemented|decided|accepted yet)|vorgeschlagen|vorschlag|entwurf|offen|in (?:prüfung|diskussion|arbeit)|proposée?|proposition|brouillon|en (?:cours|attente|discussion|revisión)|propuest[oa]|borrador|pendiente|propost[oa]|rascunho|pendente|em (?:análise|revisão|discussão)',
    '已?提[议議案出]|草[案稿]|待[定审]|[讨评][论审]中|(?:承認|レビュー)待ち|検討中|下書き|ドラフト|保留',
  ],
  stands: [
    'part(?:ial)?ly \\p{L}+|accepted|approved|adopted|active|agreed|decided|done|implemented|implementing|final(?:i[sz]ed)?|completed?|current|in (?:effect|force|use)|ratified|amended|merged|provisional(?:ly accepted)?|confirmed|shipped|implementable|in (?:production|place)|deployed|live|released|stable|effective|valid|resolved|committed|akzeptiert|angenommen|beschlossen|entschieden|genehmigt|umgesetzt|gültig|aktiv|(?:accept|approuv|adopt|valid|décid|implément)ée?|accepte|en vigueur|(?:aceptad|aprobad|adoptad|implementad|decidid|aprovad|adotad|aceit|aceitad|activ|ativ)[oa]|aceite|vigente',
    '已?(?:接受|采纳|採納|采用|批准|通过|实施|实现|决定|确认|生效)|承認|採用|採択|受理|受諾|決定|確定|実装済|合意',
  ],
  rejected: [
    'rejected|declined|withdrawn|abandoned|cancell?ed|discarded|dropped|not accepted|abgelehnt|verworfen|zurückgezogen|(?:rejet|refus|abandonn|annul)ée?|(?:rechazad|descartad|rejeitad|recusad|cancelad)[oa]',
    '已?(?:拒绝|拒絕|否决|驳回|撤回)|却下|否決|不採用|棄却|取り下げ',
  ],
  deprecated: [
    'deprecated|obsoleted?|retired|inactive|no longer \\p{L}+|reversed|reverted|revoked|outdated|archived|veraltet|überholt|obsolet|obsolète|dépréciée?|caduque?|(?:obsolet|deprecad|depreciad|descontinuad|revogad|derogad)[oa]|en desuso',
    '已?(?:弃用|棄用|废弃|廢棄|废止|过时)|非推奨|廃止|廃案',
  ],
  superseded: [
    'super[sc]ee?ded|replaced|overridden|ersetzt|abgelöst|remplacée?|(?:reemplazad|sustituid|substitu[ií]d|superad)[oa]',
    '已?被?(?:取代|替代)|置き?換え?',
  ],
};
const PATTERNS = MEANINGS.map((meaning) => {
  const [spaced, unspaced] = WORDS[meaning];
  return [meaning, new RegExp(`^(?:(?:${spaced})(?![\\p{L}])|(?:${unspaced})(?:済み)?)`, 'iu')] as const;
});

const LEAD =
  /^(?:[^\p{L}]|:\w+:|status\b|(?:this|the)(?: adr| record| decision| proposal| document)? (?:is|was|has been)\b|(?:now|later|fully|then)\b)+/iu;
/** What follows a status word that is not merely the first word of some sentence. */
const AFTER_STATUS = /^\s*(?:$|[^\p{L}\s]|(?:by|on|in|as of|since|am|le|el|em)\b)/iu;
const BETWEEN_CLAUSES = /[,;&→（(]|[-=]>| and | but | [-–—] /;
const LINK_ALONE = /^[^\p{L}]*(?:partly )?(?:amends|extends|super[sc]edes|replaces|overrides|refines|date\b)/iu;
/** A site generator's component may show the status, as in `<Badge text="Rejected" />`. */
const STATUS_ATTRIBUTE = /\s(?:status|state|text|label|value)=["']([^"']+)["']/i;
const MAX_LENGTH = 60;

/** Undefined for words that are no known status. */
export function meaningOf(status: string): Meaning | undefined {
  return PATTERNS.find(([, pattern]) => pattern.test(status))?.[0];
}

/** The status in the first of some fields that has a known one, or else the words that stand in its place. */
export function statusAmong(values: string[]): string | null {
  const all = values.map(linesOf);
  const unknown = all.flat().find((line) => !LINK_ALONE.test(line));
  return all.map(knownStatusIn).find(Boolean) ?? unknown?.slice(0, MAX_LENGTH).toLowerCase() ?? null;
}

function linesOf(value: string): string[] {
  // Of a list of choices, only those count that are ticked or in bold.
  const chosen = value
    .replace(/(?:\[ \]|☐)[^\n[☐☑☒]*/g, '')
    .replace(/\[x\]/gi, '\n- ')
    .replace(/^.*[|/].*[|/].*$/gm, (line) => (isListOfChoices(line) && /\*\*(.+?)\*\*/.exec(line)?.[1]) || line)
    .replace(/!\[([^\]]*)\]\(([^)]*)\)/g, (_, alt, address) => (meaningOf(alt) ? alt : (statusOnBadge(address) ?? alt)))
    .replace(/<[^<>]+>/g, (element) => STATUS_ATTRIBUTE.exec(element)?.[1] ?? statusOnBadge(element) ?? element);
  return sentencesIn(chosen)
    .map((sentence) => plainText(sentence.replace(/<[^<>]+>/g, ' ')).replace(LEAD, ''))
    .filter(Boolean);
}

/** A badge's address has its label, its message and its colour, as in `/badge/status-not--accepted-red`. */
function statusOnBadge(address: string): string | undefined {
  const words = /\/badge\/([^\s"'?]+)/.exec(address)?.[1] ?? '';
  const parts = words.split(words.includes('/') ? '/' : /(?<!-)-(?!-)/);
  return parts[parts.length > 2 || words.includes('/') ? 1 : 0]?.replace(/%20|_|--/g, ' ') || undefined;
}

function isListOfChoices(line: string): boolean {
  return line.split(/[|/]/).filter((choice) => meaningOf(choice.replace(LEAD, ''))).length >= 3;
}

/** A status is often a history, in either order, so the step counts that comes latest in a record's life. */
function knownStatusIn(lines: string[]): string | undefined {
  const steps = lines.flatMap((line, lineNumber) =>
    (isListOfChoices(line) ? [] : line.split(BETWEEN_CLAUSES)).flatMap((written, at) => {
      const clause = written.replace(LEAD, '');
      const word = PATTERNS.map(([, pattern]) => pattern.exec(clause)?.[0]).find(Boolean);
      const isOpening = lineNumber === 0 && at === 0;
      // Further down, a word in the middle of a sentence is about something else.
      const isStep = at === 0 || (lineNumber === 0 && !/^\s*(?:on|in)\b/.test(clause.slice(word?.length)));
      if (!word || !(isOpening || (isStep && AFTER_STATUS.test(clause.slice(word.length))))) return [];
      if (meaningOf(word) === 'superseded' && PARTIAL.test(line)) return 'partly superseded';
      return word.toLowerCase();
    }),
  );
  const rankOf = (step: string) =>
    MEANINGS.indexOf(meaningOf(step) ?? 'proposed') + Number(/^part\w+ [sr]/.test(step)) / 2;
  return steps.toSorted((a, b) => rankOf(b) - rankOf(a))[0];
}
