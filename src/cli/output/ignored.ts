import { displayPath } from '../../common/paths.js';
import { counted } from '../../common/wording.js';

const PATHS_SHOWN = 5;

export function describeIgnored({ paths, file }: { paths: string[]; file: string }): string {
  const more = paths.length > PATHS_SHOWN ? ` and ${counted(paths.length - PATHS_SHOWN, 'more path')}` : '';
  const shown = paths.slice(0, PATHS_SHOWN).map(displayPath).join(', ');
  return `Git will not stage your notes and logs in ${shown}${more}, which ${displayPath(file)} now lists.`;
}
