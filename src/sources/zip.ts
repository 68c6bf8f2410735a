import { type Entry, getFileNameLowLevel, openPromise } from 'yauzl';
import { byText } from '../common/order.js';
import { isCalledArchive, kindByName } from './kinds.js';
import type { Input } from './reading.js';

const EXPORT_PART = /(?:^|\/)conversations(?:[-_]\d+)?\.json$/i;
const NEVER_READ = /(?:^|\/)(?:\.git|node_modules|__MACOSX)\//;

/** Visits the members of a zip that may hold text. Their names are only labels: nothing is written by them. */
export async function eachMember(
  path: string,
  name: string,
  visit: (member: Input, size: number) => Promise<void>,
): Promise<void> {
  // Names are decoded here, because yauzl would refuse the whole zip for one odd name.
  const zip = await openPromise(path, { autoClose: false, decodeStrings: false });
  try {
    const members: { entry: Entry; inner: string }[] = [];
    for await (const entry of zip.eachEntry()) {
      const inner = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
      if (!NEVER_READ.test(inner) && (kindByName(inner) || isCalledArchive(inner))) members.push({ entry, inner });
    }
    const isExport = members.some(({ inner }) => EXPORT_PART.test(inner));
    for (const { entry, inner } of byText(members, ({ inner }) => inner)) {
      const member: Input = {
        name: `${name}/${inner}`,
        isNamed: false,
        isPacked: true,
        isAttachment: isExport && !/(?:^|\/)conversations[^/]*\.(?:json|zip)$/i.test(inner),
        async *open() {
          yield* await zip.openReadStreamPromise(entry);
        },
      };
      await visit(member, entry.uncompressedSize);
    }
  } finally {
    zip.close();
  }
}
