/** A link to another note. `a[[1]]`, `[[1, 2]]` and a shell's `[[ -f a ]]` are code. */
export const WIKILINK = String.raw`(?<![\w\]])\[\[(?![\s"']|[\d., -]*,[\d., -]*\]\])[^[\]\n]{1,300}\]\]`;

/** What its author sees: its alias, or else the note's name and its heading. */
export function wikilinkText(link: string): string {
  const [target = '', alias] = link.slice(2, -2).split(/\\?\|/);
  return alias || target.replace(/#\^.*/, '').split('#').filter(Boolean).join(' > ');
}
