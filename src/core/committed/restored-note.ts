import { contentOf } from '../../common/writing.js';
import { addedNoteIn } from '../../config/trail-files.js';
import { decode } from '../../files/text.js';
import { KEY, Originals } from '../../store/originals.js';

/** Ends whatever stands in the added note for something that was taken out. */
export const STORED_MARK = new RegExp(` ?<!-- stored (${KEY.source}) -->`, 'g');

export function storedMark(key: string): string {
  return `<!-- stored ${key} -->`;
}

export function textOfNote(bytes: Buffer | null): string {
  return bytes ? decode(bytes).replaceAll('\r\n', '\n') : '';
}

/** The added note as it was written, or undefined if that is how it is. */
export function restoredNote(root: string, isCollecting: boolean): string | undefined {
  const text = textOfNote(contentOf(addedNoteIn(root)));
  const restored = withOriginalText(text, new Originals(root), isCollecting);
  return restored === text ? undefined : restored;
}

/** A stand-in that was edited by hand is its owner's new text, and stays. */
export function withOriginalText(text: string, originals: Originals, isCollecting: boolean): string {
  const restored = [...text.matchAll(STORED_MARK)].reduce((note, [, key = '']) => {
    const { standIn, text: original = '', waitsForCollect } = originals.get(key) ?? {};
    return standIn && (isCollecting || !waitsForCollect) ? note.replaceAll(standIn, () => original) : note;
  }, text);
  return restored === text ? text : withOriginalText(restored, originals, isCollecting);
}
