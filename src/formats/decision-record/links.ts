import { attempt } from '../../common/errors.js';
import type { RecordLink } from '../types.js';
import type { RecordSection } from './sections.js';

const VERB =
  /\b(?:(super[sc]ede|replace)|amend|extend|refine|clarifie)(?:(e?d[*_]*[ _-]?(?:in part |part(?:ial)?ly )?by)|s)\b/gi;
const PARTIAL = /\bin part\b|\bpart(?:ial)?ly\b|\bparts? of\b|\bsome of\b/i;
/** All that may stand before a verb whose subject is the record as a whole. */
const WHOLE_RECORD =
  /^[^\p{L}]*(?:(?:status|accepted|approved)[^\p{L}]*)*(?:(?:this|the)(?: (?:adr|record|decision|document))? (?:(?:is|was|has been|now) )*)?$/iu;
const TARGET =
  /\[[^\]]*\]\(<?([^)#\s>]+)[^)]*\)|\[\[([^\]|#]+)[^\]]*\]\]|([\w.-]+\.mdx?)\b|\bADR[-\s#]*(\d+)|(?<=^[\s:*_[#]*|, )(\d{1,5})\b(?!-\d\d-)/gi;

/**
 * What a record says of other records. A replacement of only a part builds on its target, and so does one that is
 * mentioned in passing, where something other than the record may be meant.
 */
export function linksIn(status: string, sections: RecordSection[]): RecordLink[] {
  const isPartlyReplaced = /part(?:ial)?ly[\s*_]+(?:super[sc]eded|replaced)/i.test(status);
  const sentencesIn = (text: string) =>
    text
      .replace(/:\s*\n(?:\s*[-*+] .*\n?)+/g, (list) => `${list.replace(/\s+[-*+] /g, ' ')}\n`)
      .split(/\n|(?<=[a-z)\]]\.)\s(?![^[]*\])/);

  function linksOf(sentence: string, isStatus: boolean): RecordLink[] {
    const verbs = [...sentence.matchAll(VERB)];
    return verbs.flatMap(({ 0: verb, 1: replaces, 2: passive, index }, at) => {
      const isWhole =
        (isStatus || WHOLE_RECORD.test(sentence.slice(0, index))) &&
        !PARTIAL.test(sentence) &&
        !(passive && isPartlyReplaced);
      const rest = sentence.slice(index + verb.length, verbs[at + 1]?.index);
      return [...rest.matchAll(TARGET)].map(([, ...spellings]) => ({
        target: nameOf(spellings.find(Boolean) ?? ''),
        type: replaces && isWhole ? 'revises' : 'builds-on',
        isFromTarget: Boolean(passive),
      }));
    });
  }

  return [
    ...sentencesIn(status).flatMap((sentence) => linksOf(sentence, true)),
    ...sections.flatMap(({ text }) => sentencesIn(text)).flatMap((sentence) => linksOf(sentence, false)),
  ];
}

/** A file's name without its folders and ending, or a record's number. */
function nameOf(target: string): string {
  const name = target.replace(/\/$/, '').split('/').at(-1) ?? '';
  return (attempt(() => decodeURIComponent(name)) ?? name).replace(/\.(?:mdx?|markdown|html)$/i, '');
}
