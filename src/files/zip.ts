import { posix } from 'node:path';
import { type Entry, getFileNameLowLevel, openPromise } from 'yauzl';
import { byText } from '../common/order.js';
import { isCalledArchive, kindByName } from './kinds.js';
import { isOldFile, isOldFolder } from './old-copies.js';
import type { ByteSource } from './types.js';

const EXPORT_PART = /(?:^|\/)(?:conversations(?:[-_]\d+)?|prod-grok-backend)\.json$/i;
const CHATS_OF_EXPORT = /(?:^|\/)(?:conversations[^/]*\.(?:json|zip)|prod-grok-backend\.json)$/i;
const NEVER_READ = /(?:^|\/)(?:\.git|node_modules|__MACOSX)\//;
/** Other exports are searched, if only to warn of the tags in them. */
const DATA_FILE = /\.(?:[ct]sv|xml|ya?ml|db|sqlite3?|vscdb)$/i;

/** Visits the members of a zip that may hold text. Their names are only labels: nothing is written by them. */
export async function eachMember(
  path: string,
  source: ByteSource,
  visit: (member: ByteSource, size: number) => Promise<void>,
): Promise<void> {
  const mayHoldText = (name: string) =>
    kindByName(name) || isCalledArchive(name) || (isCalledArchive(source.name) && DATA_FILE.test(name));
  // Names are decoded here, because yauzl would refuse the whole zip for one odd name.
  const zip = await openPromise(path, { autoClose: false, decodeStrings: false });
  try {
    const members: { entry: Entry; name: string }[] = [];
    for await (const entry of zip.eachEntry()) {
      const name = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
      if (!NEVER_READ.test(name) && mayHoldText(name)) members.push({ entry, name });
    }
    const isExport = members.some(({ name }) => EXPORT_PART.test(name));
    const names = new Set(members.map(({ name }) => name));
    for (const { entry, name } of byText(members, (member) => member.name)) {
      const hasSibling = (sibling: string) => names.has(posix.join(posix.dirname(name), sibling));
      const member: ByteSource = {
        file: { path: source.file.path, member: posix.join(source.file.member ?? '', name), isNamed: false },
        name: `${source.name}/${name}`,
        sourceAt: source.sourceAt,
        isPacked: true,
        isOldCopy: source.isOldCopy || isOldFolder(posix.dirname(name)) || isOldFile(posix.basename(name), hasSibling),
        isAttachment: source.isAttachment || (isExport && !CHATS_OF_EXPORT.test(name)),
        report: (rule, message, line) => source.report(rule, `${name.replace(/\p{Cc}/gu, ' ')}: ${message}`, line),
        async *open() {
          yield* await zip.openReadStreamPromise(entry);
        },
      };
      // ChatGPT's export has all its chats a second time, as a page.
      if (!(isExport && posix.basename(name) === 'chat.html')) await visit(member, entry.uncompressedSize);
    }
  } finally {
    zip.close();
  }
}
