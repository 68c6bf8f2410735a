import { listOf, parseJson, stringOf } from '../../common/json.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const TERMINAL_ESCAPE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-B]|[=>78c])/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const UNPRINTABLE = /[\0-\x08\x0e-\x1f\x7f\ufeff\ue200-\ue206]/g;
const CHATGPT_MARKER = /\ue200([^\ue200-\ue202\n]*)(?:\ue202([^\ue200\ue201\n]*))?\ue201/g;
const OLD_CITATION = /【\d+(?::\d+)?†[^【】\n]*】/g;
/** Normalising a longer run takes quadratic time, and no script has one. */
const LONG_RUN_OF_MARKS = /(\p{M}{30})\p{M}+/gu;
/** Such a run is within one of these, which are far quicker to find. */
const LONG_RUN_BEYOND_LATIN = /[\u0300-\uffff]{31,}/g;
/** Latin letters, punctuation, arrows, box lines and ticks are clean as they stand, and are all that most texts have. */
const MAY_NEED_CLEANING = /[^\t\n -~\xa0-\u02ff\u2010-\u2027\u2190-\u22ff\u2500-\u27bf]/;

/** The text as its reader saw it. Line breaks are kept one for one, so that line numbers hold. */
export function cleanText(text: string): string {
  if (!MAY_NEED_CLEANING.test(text)) return text;
  return text
    .replace(TERMINAL_ESCAPE, '')
    .toWellFormed()
    .replace(/\r\r?\n|\r/g, '\n')
    .replace(CHATGPT_MARKER, shownForMarker)
    .replace(OLD_CITATION, '')
    .replace(UNPRINTABLE, '')
    .replace(LONG_RUN_BEYOND_LATIN, (run) => run.replace(LONG_RUN_OF_MARKS, '$1'))
    .normalize('NFC');
}

function shownForMarker(_marker: string, kind: string, payload = ''): string {
  return kind === 'entity' ? (stringOf(listOf(parseJson(payload))[1]) ?? '') : '';
}
