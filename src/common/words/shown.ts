import { WIKILINK, wikilinkText } from '../../../plugins/remark-savepoint/syntax.js';

const CODE_OR_LINK = new RegExp(
  String.raw`(?<!\x60)(\x60{1,8})(?!\x60).+?(?<!\x60)\1(?!\x60)|https?://[^\s~]+|(!\[\[[^[\]\n]{1,300}\]\])|(${WIKILINK})`,
  'g',
);

/** A text without the names that a page does not show: the target of `[[target|alias]]`, and that of an embed. */
export function withoutLinkTargets(text: string): string {
  if (!text.includes('[[')) return text;
  return text.replace(CODE_OR_LINK, (written, _ticks, embed?: string, link?: string) => {
    if (embed) return '';
    return link?.includes('|') ? wikilinkText(link) : written;
  });
}
