// The images of the records that are published. This module is loaded only when a record has one.
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { digest } from '../../common/digest.js';
import type { Finding } from '../../common/finding.js';
import { addTo } from '../../common/group.js';
import type { StampedFile } from '../../files/cache.js';
import { stampOrAbsence } from '../../files/stamp.js';
import type { StoredImage } from '../collected/schema.js';
import type { MergedSavepoint } from '../internal-types.js';
import { textsGivenBy } from '../masking/record.js';
import { finding } from '../rules.js';
import type { ArchiveSettings } from '../settings.js';
import { imageLocator, type Located } from './locate.js';
import { drawingIn, picturesAt } from './pictures.js';
import { imagesShownIn } from './shown.js';
import { withWords } from './svg-words.js';

/** With its name on the site, which is made from its content. */
export type NamedImage = StoredImage & { file: string };

export interface RecordImages {
  findings: Finding[];
  files: StampedFile[];
  /** The words in the drawings. */
  texts: string[];
  /** Those that a record still shows once its text is masked, with their own words masked too. */
  publishedWith(id: string, maskedBody: string, mask: (text: string) => string): NamedImage[];
}

export async function readImages(
  records: { merged: MergedSavepoint; record: SavepointRecord }[],
  settings: ArchiveSettings,
): Promise<RecordImages> {
  const locate = imageLocator(settings);
  const shown = records.flatMap(({ merged: { id, occurrences }, record }) => {
    const [{ collected, place }] = occurrences;
    return imagesShownIn(record.body ?? '').map((address, at) => {
      const located: Located = collected ? { tried: [] } : locate(address, place.path ?? '');
      return { id, collected, place, address, at, ...located };
    });
  });
  const files = [...new Set(shown.flatMap(({ tried }) => tried))].map((path) => ({
    path,
    stamp: stampOrAbsence(path),
  }));
  const pictures = await picturesAt(
    shown.flatMap(({ path, place }) => (path ? { path, record: place.path ?? '' } : [])),
    settings,
  );

  const findings: Finding[] = [];
  const byId = new Map<string, StoredImage[]>();
  for (const { id, collected, place, address, at, path, refusal } of shown) {
    const stored = collected?.images?.find((image) => image.address === address);
    // Anyone may have edited a collected file.
    const cleaned = stored?.type === 'svg' ? await drawingIn(stored.data).catch(() => undefined) : stored;
    const picture = cleaned ?? pictures.get(path ?? '');
    if (picture) addTo(byId, id, { ...picture, address });
    else if (!collected) {
      const reason = refusal ?? 'it cannot be read as PNG, JPEG, GIF, WebP or SVG';
      const message = `Its local image number ${at + 1} is left out, because ${reason}.`;
      findings.push(finding('image-left-out', message, { id, ...place }));
    }
  }
  return {
    findings,
    files,
    texts: [...byId.values()].flat().flatMap(({ type, data }) => (type === 'svg' ? textsGivenBy(withWords, data) : [])),
    publishedWith(id, maskedBody, mask) {
      const images = byId.get(id) ?? [];
      const left = images.length > 0 ? imagesShownIn(maskedBody) : [];
      return images.filter(({ address }) => left.includes(address)).map((image) => maskedAndNamed(image, mask));
    },
  };
}

function maskedAndNamed(image: StoredImage, mask: (words: string) => string): NamedImage {
  const data = image.type === 'svg' ? withWords(image.data, mask) : image.data;
  return { ...image, data, file: `${digest(data)}.${image.type}` };
}
