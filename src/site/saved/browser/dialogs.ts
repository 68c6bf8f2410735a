import { shortened } from '../../../common/wording.js';
import { create } from '../../shared/browser/dom.js';
import { isolated } from '../../shared/direction.js';
import { MAX_NAME, MAX_NOTE, type NameAndNote, type SavedPlace, type SavePoint } from '../save-point.js';
import { reasonOf } from './notices.js';
import { createSavePoint, deleteSavePoint, rewordSavePoint } from './store.js';

const SUGGESTED_LENGTH = 80;

/** Each of these resolves to false when the reader cancels. */
export function askToSave(suggestion: string, place: SavedPlace): Promise<boolean> {
  const { fields, read } = wordingFields({ name: shortened(suggestion, SUGGESTED_LENGTH), note: '' });
  const about = create('p', { className: 'meta' }, 'It goes under My Save Points, in this browser only.');
  return ask('New Save Point', [...fields, about], 'Save', () => createSavePoint(read(), place));
}

export function askToRename(savePoint: SavePoint): Promise<boolean> {
  const { fields, read } = wordingFields(savePoint);
  return ask('Rename this Save Point', fields, 'Save', () => {
    // Another tab may have changed the field that this one left alone.
    const { name, note } = read();
    rewordSavePoint(savePoint.id, {
      ...(name !== savePoint.name && { name }),
      ...(note !== savePoint.note && { note }),
    });
  });
}

export function askToDelete({ id, name }: SavePoint): Promise<boolean> {
  const consequence = create(
    'p',
    {},
    'Only its name, note and position go. The conversation, its branches, the author’s savepoints and your other Save Points are not deleted.',
  );
  return ask(`Delete “${isolated(name)}”?`, [consequence], 'Delete', () => deleteSavePoint(id));
}

function wordingFields(wording: NameAndNote): { fields: Node[]; read(): NameAndNote } {
  const name = create('input', { value: wording.name, maxLength: MAX_NAME, required: true, dir: 'auto' });
  const note = create('textarea', { value: wording.note, maxLength: MAX_NOTE, rows: 3, dir: 'auto' });
  name.addEventListener('input', () => name.setCustomValidity(name.value.trim() ? '' : 'Give it a name.'));
  // Selected backward, a long name shows its start.
  name.setSelectionRange(0, name.value.length, 'backward');
  return {
    fields: [create('label', {}, 'Name', name), create('label', {}, 'Note (optional)', note)],
    read: () => ({ name: name.value.trim().slice(0, MAX_NAME), note: note.value.trim().slice(0, MAX_NOTE) }),
  };
}

/** If `act` throws, the dialog gives the reason and stays open with what was typed. */
function ask(title: string, content: Node[], verb: string, act: () => void): Promise<boolean> {
  const fault = create('p', { className: 'saved-notice fault', role: 'alert' });
  const cancel = create('button', { type: 'button', onclick: () => dialog.close() }, 'Cancel');
  const buttons = create('div', { className: 'actions' }, cancel, create('button', { className: 'primary' }, verb));
  const form = create('form', {}, create('h2', { dir: 'auto' }, title), ...content, fault, buttons);
  const dialog = create('dialog', { ariaLabel: title }, form);

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    try {
      act();
      dialog.close(verb);
    } catch (error) {
      fault.textContent = reasonOf(error);
    }
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === verb);
    });
  });
}
