// The English with which people settle something. It is narrow on purpose: a missed moment costs less than a wrong one.

const FILLER =
  /^(?:(?:ok(?:ay)?|alright|all right|right|yes|yeah|yep|no|nope|so|well|then|and|but|now|good|great|fine|perfect|cool|thanks|thank you|actually|agreed|fair enough|in that case|hmm+)\b[\s,;:.!—–-]*)+/i;

const WE = '(?:I|we)';
const WILL = `(?:let['’]?s|let us|${WE}(?:['’]ll| will)|${WE}(?:['’]m|['’]re| am| are) going to)(?: just| definitely| actually)?`;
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
const POINTING =
  /\b(?:th(?:is|at|e|ese|ose|em|en)|it|an?|one|two|three|first|second|third|last|latter|former|above|other|both|plus|and|option|number|approach|idea|plan|version|suggestion|recommendation|solution|your|my|for|now|please|use|go|with|instead|here|[a-e]|\d+\w{0,2})\b/gi;

/** A choice from a list that the headline does not hold, such as "title 5" or "the cheaper option". */
const FROM_A_LIST = /^\s*(?:the )?(?:[a-z]+ #?\d|\S+ (?:option|one))\W*$/;
/** The rest of such a message is a text to work on, and its "we" is not the person. */
export const ABOUT_A_TEXT =
  /^(?:(?:please|can you|could you) )*(?:improve|rewrite|rephrase|paraphrase|translate|proofread|summari[sz]e|correct|polish)\b/i;

const ASKING =
  /^(?:(?:please|can you|could you|let['’]?s)\s+)*(?:(?:drop|add|make|create|write|log|record|set|mark (?:this|that|it) as|give me)(?: me)? (?:an? |another |the )?(?:new )?save ?point|save ?point(?: (?:this|that|it|please|here)\b|(?=\s*(?:[:.!]|$))))(?: (?:here|now|please|for (?:this|that|it)\b))*/i;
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
