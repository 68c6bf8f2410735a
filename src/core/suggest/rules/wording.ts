// The English with which people settle something. It is narrow on purpose: a missed moment costs less than a wrong one.

/** Alternatives for a pattern, from phrases with commas between. */
const oneOf = (...lists: string[]) => `(?:${lists.join(', ').replaceAll(', ', '|')})`;

const FILLERS = oneOf(
  'ok, okay, alright, all right, right, yes, yeah, yep, no, nope, so, well, then, and, but, now, hmm+',
  'good, great, fine, perfect, cool, thanks, thank you, actually, agreed, fair enough, in that case',
);
const FILLER = new RegExp(String.raw`^(?:${FILLERS}\b[\s,;:.!—–-]*)+`, 'i');

const WE = '(?:I|we)';
const INTENDS = oneOf("let['’]?s, let us", `${WE}(?:['’]ll| will), ${WE}(?:['’]m|['’]re| am| are) going to`);
const WILL = `${INTENDS}(?: just| definitely| actually)?`;
const HAVE = `${WE}(?:['’]ve| have)?(?: just| now| finally| already)?`;

const SETTLING_PHRASES = [
  `${WILL} (?:go with|stick (?:with|to)|stay with|settle on|switch to|standardi[sz]e on|commit to|lock in|ditch|scrap)`,
  `${WILL} (?:use|keep|drop|move to)(?=.* (?:instead|rather than|after all|from now on|going forward|because|since|, not)\\b)`,
  `${WE}(?:['’]m|['’]re| am| are) (?:going with|sticking with|switching to|settling on)`,
  `${HAVE} (?:decided(?: to| on| that| against|:)|settled on|chosen|chose to|agreed (?:to|on|that))`,
  '(?:(?:my|our|the) )?(?:final )?decision:|(?:my|our|the final) decision is',
  `(?:it['’]s |that['’]s )?(?:decided|settled)[:,]`,
  `(?:from now on|going forward),? (?:we|all|every|always|never|use)`,
  `(?:let['’]?s|we(?:['’]ll| will))(?: just| not)? use(?! (?:th(?:is|at|ese|ose|em|e (?:above|following|same))|it)\\b)`,
  `${WILL} (?:call|name) it`,
].join('|');
const SETTLING = new RegExp(`^(?:${SETTLING_PHRASES})(?![\\p{L}'’])`, 'iu');

const RULE_WORDS = oneOf(
  "should(?:n['’]t| not| never| always| only| be| have| use| go| live| stay), must, never, always, instead of, rather than",
  "(?:I|we) (?:don['’]t|do not) (?:want|need), (?:I|we) prefer, (?:don['’]t|do not) use, no need (?:to|for), default",
  'from now on, whenever',
);
const RULE = new RegExp(String.raw`\b${RULE_WORDS}\b`, 'i');
/** Orders that change how a thing is arranged, and wishes that say what for. */
const ORDER_WORDS = oneOf(
  'rename, move, use, switch, replace, store, keep, drop, split, merge, migrate, (?:I|we) want',
);
const ORDER = new RegExp(String.raw`^(?:${oneOf("also, please, just, let['’]?s")},? )*${ORDER_WORDS}\b`, 'i');
const PURPOSE =
  /\b(?:so|because|since|instead|only|all|every|each|everywhere)\b|^(?:\w+ )?(?:rename|migrate|switch)\b/i;
/** The same words also tell of a fault, a guess, a matter of looks, or what the assistant has done. */
const NO_RULE = new RegExp(
  String.raw`\b${oneOf(
    "you(?:r|['’]\\w+)?, errors?, fail\\w*, bug, fix\\w*, wrong, still, seems?, looks?, why, was, were, got, getting, showing, shows",
    'think, guess, wonder, should be (?:able|fine|good|enough|ok|done|working), should have been, understand, know',
    String.raw`\d+ ?px, padding, margin, colou?r, font, cent(?:er|re)\w*, align\w*, left, right`,
  )}\b|:\d+:|\b(?:this|that)(?: one| \w+ \w+)?\W*$|\bthe (?:former|latter)\b|\bnever \w+(?:ed|ead)\b|\bswitch back|^(?:try|it|this|that|they|these|those|same|is|are|does|did|can|what|how)\b`,
  'i',
);
const SHORTEST_RULE = 6;

/** Spares most messages the work of being split into sentences. */
export const MAY_HOLD_MOMENT = new RegExp(`\\b(?:${SETTLING_PHRASES}|${RULE_WORDS}|${ORDER_WORDS})|save ?point`, 'i');

const UNSURE = /\b(?:maybe|perhaps|probably|might|not sure|if|unless|whether|suppose)\b|\?/i;
/** Words that point at something in the talk, and mean nothing in a headline. */
const POINTERS = oneOf(
  'this, that, the, these, those, them, then, it, an?, your, my, for, now, please, use, go, with, instead, here',
  String.raw`one, two, three, first, second, third, last, latter, former, above, other, both, [a-e], \d+\w?\w?`,
  'plus, and, option, number, approach, idea, plan, version, suggestion, recommendation, solution',
);
const POINTING = new RegExp(String.raw`\b${POINTERS}\b`, 'gi');

/** A choice from a list that the headline does not hold, such as "title 5" or "the cheaper option". */
const FROM_A_LIST = /^\s*(?:the )?(?:[a-z]+ #?\d|\S+ (?:option|one))\W*$/;

const POLITELY = `(?:${oneOf("please, can you, could you, let['’]?s")} )*`;
const REWORK = oneOf('improve, rewrite, rephrase, paraphrase, translate, proofread, summari[sz]e, correct, polish');
/** The rest of such a message is a text to work on, and its "we" is not the person. */
export const ABOUT_A_TEXT = new RegExp(String.raw`^${POLITELY}${REWORK}\b`, 'i');

const MAKE = oneOf('drop, add, make, create, write, log, record, set, mark (?:this|that|it) as, give');
const REQUEST = oneOf(
  `${MAKE}(?: me)? (?:an? |another |the )?(?:new )?save ?point`,
  String.raw`save ?point (?:this|that|it|please|here)\b, save ?point(?=\s*(?:[:.!]|$))`,
);
const ASKING = new RegExp(String.raw`^${POLITELY}${REQUEST}(?: (?:here|now|please|for (?:this|that|it))\b)*`, 'i');
/** Databases and games have savepoints too. */
const OTHER_SAVEPOINT = /\b(?:transaction|roll ?back|sql|flink|player|game)\b/i;

export function withoutFiller(sentence: string): string {
  return sentence.replace(FILLER, '');
}

/** The words that show a sentence to settle something, if it also says what. */
export function settlingWords(sentence: string): string | undefined {
  const [words] = SETTLING.exec(sentence) ?? [];
  const subject = sentence.slice(words?.length);
  return !UNSURE.test(sentence) && saysWhat(subject) && !FROM_A_LIST.test(subject) ? words : undefined;
}

/** For a request for a savepoint, what the sentence goes on to say, which may be nothing. */
export function askedSubject(sentence: string, message: string): string | undefined {
  const [request] = ASKING.exec(sentence) ?? [];
  if (!request || OTHER_SAVEPOINT.test(message)) return undefined;
  return sentence.slice(request.length).replace(/^[\s,:—–-]*(?:(?:that|saying|for|about|on)\b\s*)?/i, '');
}

export function saysWhat(text: string): boolean {
  return /\p{L}{2}/u.test(text.replace(POINTING, ''));
}

export function statesRule(sentence: string): boolean {
  const isDoubtful = UNSURE.test(sentence) || NO_RULE.test(sentence) || sentence.endsWith(':');
  const isOrder = ORDER.test(sentence) && PURPOSE.test(sentence);
  return (RULE.test(sentence) || isOrder) && !isDoubtful && sentence.split(' ').length >= SHORTEST_RULE;
}

/** Work that is asked for and done, and settles nothing. */
export const CHORE = new RegExp(
  String.raw`^(?:${oneOf('please, now, also, just, an?, proceed with')} )*(?:re-?)?${oneOf(
    'run(?=(?:ning)? (?:the|it|all|them|tests?|`)|$), commit, push, test, check, verify, review, explain, show, look, continu, start, help, try, debug, attempt',
    'investigat, examin, inspect, walk, elaborat, clarify, provid, summari[sz], search, read, open, fix, dig, demonstrat',
    'work, apply, copy, generat, revert, resolv',
  )}(?:e|[nt]?ing|ation)?\b`,
  'i',
);

const AGREEMENT = new RegExp(
  `^(?:${oneOf('ok, okay, great, good, perfect, cool, thanks')}\\W+)?(?:${oneOf(
    'yes, yeah, yep, yup, sure, agreed?, approved, go ahead, go for it, do (?:it|that|so), please do, proceed, lgtm',
    "sounds (?:good|great|right), let['’]?s (?:do|go with) (?:it|that|this), (?:please )?implement (?:it|that|this|the plan)",
  )}\\b|y\\b|(?:ok|okay)\\W*$)`,
  'i',
);

export function isAgreement(reply: string): boolean {
  return AGREEMENT.test(reply) && !reply.includes('?');
}

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const TAKING = `(?:${WILL} )?(?:please )?${oneOf('go with, go for, do, use, take, try, implement, I (?:like|prefer|want|choose|pick)')}`;
const CHOICE = new RegExp(
  String.raw`^(?:${TAKING} )?(?:(?:option|approach|number|#) ?(?<named>\d|[a-e])\b|\(?(?<bare>\d|[a-e])\)?(?=\s*(?:$|[.,!](?:\s|$)|please|is\b|it is))|the (?<ordinal>${ORDINALS.join('|')})(?: one| option| approach|\W*$))`,
  'i',
);

/** The number or the letter of the option that a reply takes. */
export function choiceIn(reply: string): string | undefined {
  const { named, bare, ordinal } = CHOICE.exec(withoutFiller(reply))?.groups ?? {};
  // A reply that numbers several points is no choice of the first.
  if (/\n\s*\d[.)]/.test(reply) || /^[^.\n]*\?/.test(reply)) return undefined;
  return (named ?? bare)?.toLowerCase() ?? (ordinal && String(ORDINALS.indexOf(ordinal.toLowerCase()) + 1));
}

const OFFER =
  /\b(?:(?:would|do) you (?:like|want) (?:me )?to|want me to|(?:should|shall) (?:I|we))(?: go ahead and| proceed to| also)? (.+?)(?: (?:now|for you|as well))*\?$/i;
const VAGUE =
  /^(?:\S+ )?(?:(?:with|on) )?(?:it|that|this|these|those|them|any|the (?:changes?|plan|implementation|above))\b/i;

/** What an assistant's question offers to do. If that only points at something, there are no words. */
export function offerIn(sentence: string): string | undefined {
  const offer = OFFER.exec(sentence)?.[1];
  return offer && (VAGUE.test(offer) || /\b(?:this|that|these|those|it)(?: \w+)?$/.test(offer)) ? undefined : offer;
}

const RECOMMENDATION =
  /^(?:I(?:['’]d| would)? (?:recommend|suggest|propose)(?: that)?(?: we| you)?|(?:my )?(?:recommendation|proposal)(?::| is(?: to)?)) (.+[^:])$/i;

export function recommendationIn(sentence: string): string | undefined {
  const advice = RECOMMENDATION.exec(sentence)?.[1];
  return advice && saysWhat(advice) && !VAGUE.test(advice) ? advice : undefined;
}
