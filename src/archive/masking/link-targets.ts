import { WIKILINK, wikilinkText } from '../../../plugins/remark-savepoint/syntax.js';

/** Code and addresses come first, so that what looks like a link inside them is passed over. */
const LINK = new RegExp(
  [
    String.raw`^[ \t]*(?<fence>\x60{3,}|~{3,})[^\x60\n]*$[\s\S]*?^[ \t]*\k<fence>`,
    String.raw`(?<!\x60)(?<ticks>\x60{1,8})(?!\x60).+?(?<!\x60)\k<ticks>(?!\x60)|https?://[^\s[]+`,
    String.raw`(?<embed>!\[\[[^[\]\n]{1,300}\]\])|(?<link>${WIKILINK})`,
  ].join('|'),
  'gm',
);
const IMAGE = /\.(?:png|jpe?g|gif|webp|svg|avif|heic)\b/i;

/** A note shows its author neither the target of `[[target|alias]]` nor the name of an embed, so neither is published. */
export function withoutLinkTargets(text: string): string {
  if (!text.includes('[[')) return text;
  return text.replace(LINK, (written, ...rest) => {
    const { embed, link }: Record<string, string | undefined> = rest.at(-1);
    if (embed) return IMAGE.test(embed) ? '[Image left out]' : '[Attachment left out]';
    return link?.includes('|') ? wikilinkText(link) : written;
  });
}
