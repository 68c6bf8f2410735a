// Which project a decision record belongs to, and which of that project's series of numbers.
import { basename, dirname, relative, sep } from 'node:path';
import { mainFolderOf, projectOfFolder } from '../../chats/project.js';
import { digest } from '../../common/digest.js';
import { isInside } from '../../common/paths.js';
import { repositoryOf } from '../../files/git.js';
import { readSideFile } from '../../files/open.js';
import { isRecordsFolder } from '../../files/record-names.js';

export interface RecordHome {
  project: string | null;
  /** Tells the folders of one project apart, since each may count from 1. Empty for the usual places. */
  series: string;
}

const DOCS = /^\.?(?:docs?|documentation|src|source)$/i;
const USUAL = /^(?:arch|architecture|records|archived?|accepted|proposed|rejected|deprecated|superseded)$/i;

/** @param folder The one that holds the record. */
export function homeOf(folder: string, sources: string[]): RecordHome {
  const repository = repositoryOf(folder);
  const named = repository && projectOfFolder(mainFolderOf(repository, readSideFile));
  const top = repository && named ? repository : topOf(folder, sources);
  const steps = stepsBetween(top, folder).filter((step) => !isUsual(step));
  return { project: named || projectOfFolder(top), series: steps.length > 0 ? digest(...steps).slice(0, 6) : '' };
}

/** Without a repository, the source is the project, unless it is a project's `docs` or holds whole projects. */
function topOf(folder: string, sources: string[]): string {
  let [top = folder] = sources.filter((source) => isInside(folder, source)).sort((a, b) => b.length - a.length);
  const [first, second = ''] = stepsBetween(top, folder);
  if (first && !isUsual(first) && DOCS.test(second)) return top + sep + first;
  const isPartOfProject = (path: string) =>
    isRecordsFolder(path) ||
    DOCS.test(basename(path)) ||
    (isUsual(basename(path)) && DOCS.test(basename(dirname(path))));
  while (isPartOfProject(top)) top = dirname(top);
  return top;
}

function stepsBetween(top: string, folder: string): string[] {
  return relative(top, folder).split(sep).filter(Boolean);
}

function isUsual(step: string): boolean {
  return DOCS.test(step) || USUAL.test(step) || isRecordsFolder(step);
}
