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

/** Spares most messages the work of being split into sentences. */
export const MAY_HOLD_MOMENT = new RegExp(`\\b(?:${SETTLING_PHRASES})|save ?point`, 'i');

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
