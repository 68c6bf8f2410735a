import type { Field } from './keys.js';

const DECORATION = String.raw`(?:[\s"'“”‘’*_\x60[(\\]|&quot;|&nbsp;|&#\w{2,4};){0,16}`;
const NO = String.raw`(?:false|no|off|0)(?![\p{L}\p{N}])`;
const YES = /^(?:true|yes|on|1)$/i;

const PUBLISH_NO = new RegExp(
  String.raw`(?<![\p{L}\p{N}-])(?<!\p{L}_)publish${DECORATION}(?:[:=：]|>|&gt;)[^\S\n]*${DECORATION}${NO}`,
  'giu',
);
const PUBLISH_LINE = new RegExp(String.raw`^[\s#|*-]*publish${DECORATION}[:=]${DECORATION}${NO}\W*$`, 'iu');

/**
 * Whether the text says `publish:false`, in any spelling and at any place. Withholding a savepoint by mistake is
 * reported and can be undone; publishing one by mistake cannot.
 */
export function saysUnpublished(text: string): boolean {
  return text.search(PUBLISH_NO) !== -1;
}

export function isPublishLine(line: string): boolean {
  return PUBLISH_LINE.test(line);
}

/** Withholding one copy of a savepoint must not give it a different id from the other copies. */
export function withoutTrailingPublish(headline: string): string {
  const at = headline.search(PUBLISH_NO);
  return at > 0 && isPublishLine(headline.slice(at)) ? headline.slice(0, at).trimEnd() : headline;
}

/** True for a `publish` field that is not a plain yes. A misspelt `false` must withhold too. */
export function withholds({ key, value }: Field): boolean {
  return key === 'publish' && !YES.test(value);
}

export function marksDraft({ key, value }: Field): boolean {
  return (key === 'draft' && YES.test(value)) || (key === 'status' && /^draft$/i.test(value));
}
