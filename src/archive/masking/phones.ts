// A phone number has no check digit, so it is known by its country code, by the way it is grouped, or by a label.
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { matchesOf, spanOf } from './matches.js';

const GAP = String.raw`[ \u00a0\u202f\u2010-\u2013-]`;
const GROUPS = String.raw`\d{1,15}(?:(?:${GAP}|[./]| [/-] |\)${GAP}?|${GAP}?\()\d{1,12}){0,7}`;
/** Not a piece of a name, an address, a version or a longer number. */
const START = String.raw`(?<![\w/#+%$€£@\\]|[\w.][.-]|\d[,:])`;
const END = String.raw`(?![\dA-Za-wyz_%]|x(?!\d)|[.,:/-]\d|-[A-Za-z])`;

const INTERNATIONAL = new RegExp(
  String.raw`${START}(?:\((?=\+\d{1,3}\)))?(?:(?<![)\]])\+|(?<!\d )00(?=[1-9]\d{0,2} ))(?=[1-9])${GROUPS}${END}`,
  'g',
);
/** A country's code, and then the digits that its numbers have. */
const KNOWN_COUNTRY = new RegExp(
  `^(?:${[
    String.raw`1[2-9]\d{9}`,
    String.raw`(?:45|47|65|852)[2-9]\d{7}`,
    String.raw`(?:27|33|34|41|48|51|56|61|94|212|254|351|380|420|421|966)[1-9]\d{8}`,
    String.raw`(?:31|32|36|40|46|64|66|353|886|971|972)[1-9]\d{7,8}`,
    String.raw`(?:20|44|60|63|81|82|84|92|358)[1-9]\d{8,9}`,
    String.raw`(?:7|30|57|90|91|98|234|880)[1-9]\d{9}`,
    String.raw`(?:52|54|55|86)[1-9]\d{9,10}`,
    String.raw`(?:43|49|62)[1-9]\d{7,11}`,
    String.raw`39[03]\d{8,10}`,
  ].join('|')})$`,
);
/** Any other country's code must be set apart. */
const OTHER_COUNTRY = /^\(?\+[2-9]\d{1,2}[^\d.](?:\D{0,2}\d){7,11}$/;

const NATIONAL = new RegExp(
  String.raw`${START}(?<!\d (?!\())(?:${[
    // North America
    String.raw`(?:1[ .-]?)?\([2-9]\d\d\)[\s-]?[2-9]\d\d(?:${GAP}|\.)\d{4}`,
    String.raw`(?:1[ .-])?[2-9]\d\d(?<mark>[.\u2010-\u2013-])[2-9]\d\d\k<mark>\d{4}`,
    // France
    String.raw`0[1-9](?<pair>[ .-])(?!0\d.0\d.0)\d\d(?:\k<pair>\d\d){3}(?! [\dA-Fa-f]{2}\b(?! [a-z]{3}))`,
    // An area code that starts with 0, as in most of Europe, Asia and Oceania
    String.raw`(?=(?:\D{0,2}\d){10})(?!(?:\D?\d){13})(?:\(0[1-9]\d{0,3}\) ?|0[1-9]\d{0,3}(?:${GAP}| ?/ ?))\d{3,8}(?:${GAP}\d{2,5}){0,2}(?! \d{3})`,
    String.raw`0[6-9]\d{4}${GAP}\d{5}`, // India
    String.raw`1[3-9]\d(?<space>[ -])\d{4}\k<space>\d{4}(?! \d)`, // China
    String.raw`\([1-9]{2}\) ?(?:9\d|[2-9])\d{3}-\d{4}(?<!\b(?:19|20)\d\d-\d{4})`, // Brazil
    String.raw`8 ?\([3489]\d\d\) ?\d{3}-\d\d-\d\d`, // Russia
  ].join('|')})${END}`,
  'g',
);

const LABELS = [
  '(?<![a-z])(?:(?:tele|cell)?phone|t[eé]l(?:[eé]fono?e?|éphone)?|fax|whatsapp|handy|m[oó]vil|celular|cellulare)(?:[ _-]?(?:number|nummer|no|nr|#))?',
  String.raw`\b(?:(?:mobile|cell)(?: number|(?=:| is ))|my number|(?:call|text|ring|reach) (?:me|us|him|her|them) (?:at|on))`,
  '电话|電話(?:番号)?|手机号?|携帯|전화(?:번호)?|тел(?:ефон)?',
].join('|');
const LABELLED = new RegExp(
  String.raw`(?:${LABELS})(?: is)?[ \t.:：=*"'是は]{0,6}(?<secret>(?:\(?\+|\((?=\d{1,5}\)))?${GROUPS})${END}`,
  'dgi',
);

/** A date, an IP address, a decimal, a pair of coordinates, a round amount, or bits. */
const OTHER_NUMBER =
  /^\+?(?:(?:19|20)\d\d[./-][01]?\d[./-]\d|\d\d?[./-]\d\d?[./-](?:19|20)\d\d(?!\d)|(?:\d{1,3}\.){3}\d{1,3}$|\d+\.\d+(?:$|[^\d.]))|(?:000\D?){2}$|^[01\D]+$|^(?:19|20)\d\d\D(?:19|20)\d\d$/;

export function findPhoneNumbers(text: string): Span[] {
  if (!/\d(?:\D{0,3}\d){6}/.test(text)) return [];
  const spans = [
    ...matchesOf(text, INTERNATIONAL).flatMap(internationalIn),
    ...matchesOf(text, NATIONAL).map(spanOf).filter(hasDigits(10, 12)),
    ...matchesOf(text, LABELLED).map(spanOf).filter(hasDigits(7, 15)),
  ];
  return spans.filter(({ start, end }) => !OTHER_NUMBER.test(text.slice(start, end)));

  function hasDigits(fewest: number, most: number) {
    return ({ start, end }: Span) => {
      const { length } = text.slice(start, end).replace(/\D/g, '');
      return length >= fewest && length <= most;
    };
  }
}

/** Other figures may follow a number, so this takes the most groups that make one. */
function internationalIn({ 0: written, index: start }: RegExpExecArray): Span | [] {
  const lengths = Array.from(written.matchAll(/\d(?= |$)/g), ({ index }) => index + 1);
  const length = lengths.findLast((end) => {
    const number = written.slice(0, end).replace('(0)', '');
    return KNOWN_COUNTRY.test(number.replace(/^00|\D/g, '')) || OTHER_COUNTRY.test(number);
  });
  return length ? { start, end: start + length } : [];
}
