// Finds the file that a record's image names, and says whether it may go out.
import { statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { isInPrivateFolder } from '../../chats/private.js';
import { projectOfFolder } from '../../chats/project.js';
import { attempt } from '../../common/errors.js';
import { looseName } from '../../common/nearest.js';
import { isInside, realPathOf, withParents } from '../../common/paths.js';
import { Exclusions } from '../../files/exclude.js';
import { repositoryOf } from '../../files/git.js';
import { MB } from '../../files/limits.js';
import type { ArchiveSettings } from '../settings.js';

const MAX_BYTES = 20 * MB;
/** Where site generators and note apps keep the pictures that a page names without saying so. */
const USUAL_FOLDERS = ['', 'static', 'public', 'assets', 'attachments', 'images', 'img'];

export interface Located {
  /** Every path that was looked at, since a file that appears at one changes the result. */
  tried: string[];
  path?: string;
  /** Completes "It is left out, because". */
  refusal?: string;
}

export function imageLocator(settings: ArchiveSettings): (address: string, record: string) => Located {
  const exclusions = new Exclusions(settings);
  const excludedProjects = [settings, ...settings.others].flatMap(({ projects }) => projects.exclude.map(looseName));

  return (address, record) => {
    const folder = dirname(record);
    const source = settings.paths.filter((path) => isInside(folder, path)).sort()[0] ?? folder;
    const repository = repositoryOf(folder);
    // A home folder may be a repository too.
    const tops = [...(repository && projectOfFolder(repository) ? [repository] : []), source];
    const tried = candidatesFor(address.replace(/[?#].*/, ''), folder, tops);
    const path = tried.find((one) => attempt(() => statSync(one).isFile()));
    if (!path) return { tried, refusal: 'there is no such file' };

    const real = realPathOf(path);
    const top = tops.map(realPathOf).find((one) => isInside(real, one));
    const refuse = (refusal: string) => ({ tried, refusal });
    if (!top) return refuse("it lies outside the record's repository and source");
    if (isInPrivateFolder({ path, member: null, isNamed: false })) return refuse('it lies in a private folder');
    const isOfExcludedProject = relative(top, dirname(real))
      .split(sep)
      .some((step) => step !== '' && excludedProjects.includes(looseName(step)));
    const isExcluded = tops.some((one) => exclusions.covers(path, one) || exclusions.covers(real, realPathOf(one)));
    if (isExcluded || isOfExcludedProject) return refuse('it is excluded');
    return statSync(real).size > MAX_BYTES ? refuse(`it has more than ${MAX_BYTES / MB} MB`) : { tried, path };
  };
}

function candidatesFor(address: string, folder: string, tops: string[]): string[] {
  const isFromTop = address.startsWith('/');
  const usual = [...tops, folder].flatMap((top) => USUAL_FOLDERS.map((name) => join(top, name, address)));
  // Antora keeps a module's pictures beside its pages.
  const pages = withParents(folder).filter((one) => basename(one) === 'pages');
  const ofModule = pages.map((one) => join(one, '../images', address));
  return [resolve(folder, address), ...ofModule, ...(isFromTop || address === basename(address) ? usual : [])];
}
