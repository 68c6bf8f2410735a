import { PRIVATE_ELEMENT } from '../../plugins/remark-savepoint/syntax.js';
import { digest } from '../common/digest.js';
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
  return (
    document?.draft || messages.some(isMarked) || isInPrivateFolder(file) || [folder, ...folders].some(isPrivatePlace)
  );
}

/** Changes when more or less of a chat is marked as private. */
export function privacyDigestOf(chat: Conversation): string {
  const marked = chat.messages.filter((message) => isMarked(message) || PRIVATE_MARK.test(message.text));
  return digest(String(chat.draft), ...privateFoldersOf(chat), ...marked.map(({ text }) => text));
}

function isMarked({ parsed }: Pick<LogMessage, 'parsed'>): boolean {
  return Boolean(parsed && (parsed.tags.some(({ withheld }) => withheld) || PRIVATE_MARK.test(parsed.text)));
}

/** A link is no way round it, and neither is naming the folder or one below it as a source. */
export function isInPrivateFolder(origin: FileOrigin): boolean {
  return [nameOf(origin), realPathOf(origin.path)].some(hasPrivateStep);
}

/** Those of the folders in which it was held. */
export function privateFoldersOf({ folder, laterFolders = [] }: Conversation): string[] {
  return [folder ?? '', ...laterFolders].filter(isPrivatePlace);
}

/** A log may come from another system, so either kind of slash parts its folders. */
function isPrivatePlace(folder: string | null | undefined): boolean {
  return Boolean(folder && hasPrivateStep(`${folder.replace(/^file:\/\//, '').replaceAll('\\', '/')}/`));
}

export function hasPrivateStep(path: string): boolean {
  return PRIVATE_FOLDER.test(withForwardSlashes(path).replace(MACOS_PRIVATE, ''));
}
