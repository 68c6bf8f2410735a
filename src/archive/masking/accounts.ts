// Card numbers and IBANs. Each must have its issuer's length and a right check digit, which other numbers seldom do.
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { matchesOf, spanOf } from './matches.js';

/** Not a piece of a longer number, a name, an address or a row of figures. */
const CARD = new RegExp(
  String.raw`(?<![\w/#+-]|\d[.,])(?:${[
    String.raw`[2-6]\d{14,15}`,
    String.raw`(?<!\d{4}\s)[2-6]\d{3}(?<gap>[ \u00a0-])(?:\d{4}\k<gap>\d{4}\k<gap>\d{4}|\d{6}\k<gap>\d{4,5})(?<tail>\k<gap>\d{3})?(?!\k<gap>\d{4}(?![/-]))`,
  ].join('|')})(?![\w-]|\.\d)`,
  'g',
);
const ISSUED = new RegExp(
  `^(?:${[
    String.raw`4\d{15}(?:\d{3})?`, // Visa
    String.raw`(?:5[0-8]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720|220[0-4])\d{12}`, // Mastercard, Maestro, Mir
    String.raw`3[47]\d{13}`, // American Express
    String.raw`3[0689]\d{12}(?:\d\d)?`, // Diners Club
    String.raw`(?:35|6[02-57])\d{14}(?:\d{3})?`, // JCB, Discover, UnionPay, RuPay
  ].join('|')})$`,
);
/** One long number in ten passes the check by chance, so one that is called something else is believed. */
const OTHER_LABEL = /(?:(?<![a-z])(?:id|seed|nonce|hash|timestamp|size|offset)|[a-z]Id|ID)["']?\s?[:=]?\s?["']?$/;

const COUNTRIES_BY_IBAN_LENGTH = {
  15: 'NO',
  16: 'BE',
  18: 'DK FI FK FO GL NL SD',
  19: 'MK SI',
  20: 'AT BA EE KZ LT LU MN XK',
  21: 'CH HR LI LV',
  22: 'BG BH CR DE GB GE IE ME RS VA',
  23: 'AE GI IL IQ OM SO TL',
  24: 'AD CZ ES MD PK RO SA SE SK TN VG',
  25: 'LY PT ST',
  26: 'IS TR',
  27: 'BI DJ FR GR IT MC MR SM',
  28: 'AL AZ BY CY DO GT HN HU LB NI PL SV',
  29: 'BR EG PS QA UA',
  30: 'JO KW MU YE',
  31: 'MT SC',
  32: 'LC',
  33: 'RU',
};
const IBAN = new RegExp(
  String.raw`\b(?:${Object.entries(COUNTRIES_BY_IBAN_LENGTH)
    .map(([length, codes]) => String.raw`(?:${codes.replaceAll(' ', '|')})\d\d(?:[\s-]?[A-Z\d]){${Number(length) - 4}}`)
    .join('|')})\b`,
  'gi',
);
/** The countries whose codes are hexadecimal have almost only digits after them. */
const HASH = /^[a-f]{2}\d+[a-f][\da-f]*$/i;

export function findCardNumbers(text: string): Span[] {
  return matchesOf(text, CARD).flatMap(({ 0: written, index: start, groups: { tail = '' } = {} }) => {
    if (OTHER_LABEL.test(text.slice(Math.max(0, start - 16), start))) return [];
    // Three more digits are the end of a long number, or the security code of a usual one.
    const isCard = [written, written.slice(0, written.length - tail.length)]
      .map((number) => number.replace(/\D/g, ''))
      .some((digits) => ISSUED.test(digits) && passesLuhn(digits));
    return isCard ? { start, end: start + written.length } : [];
  });
}

export function findIbans(text: string): Span[] {
  return matchesOf(text, IBAN)
    .filter(([written]) => !HASH.test(written) && isIban(written.replace(/[\s-]/g, '')))
    .map(spanOf);
}

function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** At least half of it is digits, or one sentence in 97 that starts with "ES2015" would pass. */
function isIban(iban: string): boolean {
  if (iban.replace(/\d/g, '').length > iban.length / 2) return false;
  const digits = [...iban.slice(4), ...iban.slice(0, 4)].map((character) => Number.parseInt(character, 36));
  return BigInt(digits.join('')) % 97n === 1n;
}
