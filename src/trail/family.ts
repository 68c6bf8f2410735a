import type { Family, TrailOptions } from './types.js';

/** In order of precedence, so that `drift_correction` is a revision and `release_decision` a declaration. */
const FAMILY_WORDS: [Family, RegExp][] = [
  [
    'revision',
    /\b(?:revis(?:e|ed|ion)|correct(?:ed|ion)|pivot(?:ed)?|revers(?:e|ed|al)|revert(?:ed)?|roll ?back|amend(?:ed|ment)?|supersed(?:e|ed|es)|replace(?:d|ment)?|retract(?:ed|ion)?|refram(?:e|ed|ing)|redefin(?:e|ed|ition)|refine(?:d|ment)?|realign(?:ed|ment)?|rethink|retcon|shift)s?\b/,
  ],
  ['drift', /\b(?:drift(?:ed|ing)?|deviation|divergence|misalignment|scope creep)s?\b/],
  [
    'declaration',
    /\b(?:declar(?:e|ed|ation)|decision|decided?|defin(?:e|ed|ition)|commit(?:ment)?|principle|policy|rule|resolution|choice|directive|lock(?:ed)?)s?\b/,
  ],
  [
    'milestone',
    /\b(?:milestone|released?|launch(?:ed)?|ship(?:ped)?|complet(?:e|ed|ion)|publish(?:ed)?|publication|deliver(?:y|ed)|deploy(?:ed|ment)?)s?\b/,
  ],
];

/** Makes the function that sorts an open vocabulary into families. The author's own mapping wins. */
export function familySorter(families: TrailOptions['families']): (value: string | null) => Family {
  const known = new Map(Object.entries(families).map(([value, family]) => [plainWords(value), family]));
  return (value) => {
    if (value === null) return 'other';
    const words = plainWords(value);
    return known.get(words) ?? FAMILY_WORDS.find(([, pattern]) => pattern.test(wordsAtHumps(value)))?.[0] ?? 'other';
  };
}

function plainWords(value: string): string {
  return value.toLowerCase().replace(/[\s_-]+/g, ' ');
}

function wordsAtHumps(value: string): string {
  return plainWords(value.replace(/([a-z]{3})([A-Z][a-z]{2})/g, '$1 $2'));
}
