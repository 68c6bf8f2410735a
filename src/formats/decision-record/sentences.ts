// Prepares a record's text for the search for statuses and links, which knows only English verbs.

const RECORD = String.raw`(?:\[[^\]]*\]\([^)]*\)|\[?ADR[-\s#]*\d+\]?|\d{3,5})`;
const RECORDS = String.raw`(${RECORD}(?:\s*[、,和与と]\s*${RECORD})*)`;
const BEFORE_RECORD = String.raw`(?=[\s:*_]*${RECORD})`;

const TRANSLATIONS = (
  [
    ['teilweise|partiellement|en partie|parcialmente|en parte|em parte', 'partly'],
    ['(?:diese[sr]?|cet(?:te)?|est[ae]) (?:adr|entscheidung|décision|decisi[oó]n|decisão)', 'this record'],
    ['wurde|wird|a été|ha sido|fue|foi', 'was'],
    [`(?:durch|von) ${RECORDS} (partly )?(?:ersetzt|abgelöst)`, '$2superseded by $1'],
    [`löst ${RECORDS} (partly )?ab`, '$2supersedes $1'],
    ['(?:ersetzt|abgelöst|überholt) (partly )?(?:durch|von)', '$1superseded by'],
    ['(?:remplacée?|supplantée?) (partly )?par', '$1superseded by'],
    [
      '(?:reemplazad|sustituid|substitu[ií]d|superad|supersedid)[oa] (partly )?(?:por|pel[oa])(?: el| la)?',
      '$1superseded by',
    ],
    [`ersetzt${BEFORE_RECORD}|ersetzt(?= (?:partly|d[eia]))`, 'supersedes'],
    ["(?:remplace|reemplaza|sustituye|substitui)(?: (?:al?|o|el|la)(?= )| l['’])?", 'supersedes '],
    ['ergänzt durch|(?:amendée?|complétée?) par|(?:enmendad|emendad)[oa] por', 'amended by'],
    ['ergänzt|amende|complète|enmienda|emenda', 'amends'],
  ] as const
).map(([words, english]) => [new RegExp(`(?<!\\p{L})(?:${words})(?!\\p{L})`, 'giu'), english] as const);

/** Chinese and Japanese have no spaces, and may put the verb last. */
const CJK_TRANSLATIONS = (
  [
    ['の?一部[をが]?|部分(?:的に)?', ' partly '],
    [String.raw`(?:本|この)\s*(?:ADR|决策|決定)\s*は?`, 'this record '],
    [String.raw`已?[被由]\s*${RECORDS}\s*(partly )?所?(?:取代|替代|代替)`, ' $2superseded by $1'],
    [`已?被(?:取代|替代)[于为]?${BEFORE_RECORD}`, ' superseded by '],
    [`(?:取代|替代|代替)了?${BEFORE_RECORD}`, ' supersedes '],
    [
      String.raw`${RECORDS}\s*(?:により|によって|に|で)\s*(partly )?(?:置き?換え?|廃止)[^\s。）)]*`,
      ' $2superseded by $1',
    ],
    [
      String.raw`${RECORDS}\s*(?:を|(partly ))\s*(?:置き?換え?|廃止)(?:る|ます|する|します)?(?!\p{L})`,
      ' $2supersedes $1',
    ],
  ] as const
).map(([words, english]) => [new RegExp(words, 'giu'), english] as const);

/** With wrapped lines joined, and a list joined to the words that lead up to it. */
export function sentencesIn(text: string): string[] {
  const joined = text
    .replace(/~~.*?~~/g, '')
    .replace(/(?<=(?:s|by)[*_]*):[*_]*\s*\n(?:\s*[-*+] .*\n?)+/g, (list) => `${list.replace(/\s+[-*+] /g, ' ')}\n`)
    .replace(/(?<=[\p{L},)]) *\n *(?=\p{Ll})|(?<=\b(?:by|of|and|supersedes|replaces)) *\n *(?=[[\w])/gu, ' ');
  return [...TRANSLATIONS, ...CJK_TRANSLATIONS]
    .reduce((english, [words, translation]) => english.replace(words, translation), joined)
    .split(/\n|。|(?<=[\p{Ll})\]*]\.|\d{3}\.(?= [A-Z][a-z]+s ))\s(?![^[]*\])/u)
    .filter((sentence) => sentence.trim() !== '');
}

/** Words that limit a replacement to some of a record. */
export const PARTIAL = /\bin part\b|\bpart(?:ial)?ly\b|\bpartial\b|\bparts? of\b|\bsome of\b|\bthe rest\b|\bexcept\b/i;
