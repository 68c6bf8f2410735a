import { isClosed, withoutFences } from '../markdown/blocks.js';
import { PRIVATE_HASHTAG, withholds } from './marks.js';

const DECORATION = String.raw`(?:[\s"'“”‘’*_\x60[(\\]|&quot;|&nbsp;|&#\w{2,4};){0,16}`;
const NO = String.raw`(?:false|no|off|0)(?![\p{L}\p{N}])`;

const PUBLISH_NO = new RegExp(
  String.raw`(?<![\p{L}\p{N}-])(?<!\p{L}_)publish${DECORATION}(?:[:=：]|>|&gt;)[^\S\n]*${DECORATION}${NO}`,
  'giu',
);
const PUBLISH_LINE = new RegExp(String.raw`^[\s#|*-]*publish${DECORATION}[:=]${DECORATION}${NO}\W*$`, 'iu');

/** A field on a line of its own, or packed at the end of a tag. "Set private: true in the manifest" is neither. */
const LOOSE_FIELD = /^[\t #|*>-]*([\w-]{1,20})\**[:=][:*]* *(\S+) *$|(?<=\s)([\w-]{1,20}):(\S+) *\/>/gm;
const INLINE_CODE = /`[^`\n]*`/g;

/**
 * Whether a tag's text says `publish:false`, in any spelling and at any place, or has another mark of privacy.
 * Withholding a savepoint by mistake is reported and can be undone; publishing one by mistake cannot.
 */
export function saysUnpublished(text: string): boolean {
  if (text.search(PUBLISH_NO) !== -1) return true;
  const prose = withoutFences(text, isClosed).replace(INLINE_CODE, '');
  return (
    prose.search(PRIVATE_HASHTAG) !== -1 ||
    [...prose.matchAll(LOOSE_FIELD)].some((match) => {
      const [key = '', value = ''] = match.slice(1).filter(Boolean);
      return withholds({ key: key.toLowerCase(), value });
    })
  );
}

export function isPublishLine(line: string): boolean {
  return PUBLISH_LINE.test(line);
}

/** Withholding one copy of a savepoint must not give it a different id from the other copies. */
export function withoutTrailingPublish(headline: string): string {
  const at = headline.search(PUBLISH_NO);
  return at > 0 && isPublishLine(headline.slice(at)) ? headline.slice(0, at).trimEnd() : headline;
}
