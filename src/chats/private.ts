import { PRIVATE_ELEMENT } from '../../plugins/remark-savepoint/syntax.js';
import { realPathOf, withForwardSlashes } from '../common/paths.js';
import type { FileOrigin } from '../files/types.js';
import { nameOf } from '../formats/shared/origin.js';
import type { LogMessage, SourceLog } from '../formats/types.js';
import type { Conversation } from './types.js';

const PRIVATE_FOLDER = /\/(?:_drafts|[._]?private)\//i;
/** macOS keeps these three in a `/private` of its own. */
const MACOS_PRIVATE = /^(?:\/System\/Volumes\/Data)?\/private(?=\/(?:tmp|var|etc)\/)/;
const PRIVATE_MARK = new RegExp(PRIVATE_ELEMENT, 'i');

/** Whether its owner has marked it as private, or its folder, one of its tags, or a passage beside one. */
export function hasPrivateText({ document, messages, file, folder, folders = [] }: SourceLog): boolean {
  const isMarked = ({ parsed }: LogMessage) =>
    parsed && (parsed.tags.some(({ withheld }) => withheld) || PRIVATE_MARK.test(parsed.text));
  return (
    document?.draft || messages.some(isMarked) || isInPrivateFolder(file) || [folder, ...folders].some(isPrivatePlace)
  );
}

/** A link is no way round it, and neither is naming the folder or one below it as a source. */
export function isInPrivateFolder(origin: FileOrigin): boolean {
  return [nameOf(origin), realPathOf(origin.path)].some((path) => hasPrivateStep(withForwardSlashes(path)));
}

export function wasHeldInPrivate({ folder, laterFolders = [] }: Conversation): boolean {
  return [folder, ...laterFolders].some(isPrivatePlace);
}

/** A log may come from another system, so either kind of slash parts its folders. */
function isPrivatePlace(folder: string | null | undefined): boolean {
  return Boolean(folder && hasPrivateStep(`${folder.replace(/^file:\/\//, '').replaceAll('\\', '/')}/`));
}

function hasPrivateStep(path: string): boolean {
  return PRIVATE_FOLDER.test(path.replace(MACOS_PRIVATE, ''));
}
