import { formatCount } from '../../../common/wording.js';
import { askToSave } from '../../saved/browser/dialogs.js';
import { showSavePoints } from '../../saved/browser/list.js';
import { withPresentPositions } from '../../saved/browser/moved-messages.js';
import { restoredNotice, takeRestoreRequest, UNKNOWN_SAVE_POINT } from '../../saved/browser/notices.js';
import type { SavePoint } from '../../saved/save-point.js';
import { create, find } from '../../shared/browser/dom.js';
import { urls } from '../../shared/browser/page.js';
import { headOn } from '../head.js';
import { findPosition, positionOf } from '../position.js';
import type { Recording } from './address.js';
import type { Reader } from './reader.js';

export async function enableSavePoints(reader: Reader, page: HTMLElement): Promise<void> {
  const isHere = ({ position }: SavePoint) => position?.conversation === reader.conversation;

  find('[data-name-head]', page).addEventListener('click', () => nameHead(reader, find('h1', page).textContent));
  showSavePoints(find('[data-save-points]', page), {
    includes: isHere,
    restorer: (savePoint) =>
      create('button', { type: 'button', onclick: () => restore(reader, savePoint, 'push') }, 'Restore'),
  });

  const requested = takeRestoreRequest();
  if (requested === undefined) return;
  const [savePoint] = await withPresentPositions(requested ? [requested] : []);
  if (savePoint && isHere(savePoint)) restore(reader, savePoint, 'replace');
  else reader.view.notify(UNKNOWN_SAVE_POINT);
}

async function nameHead(reader: Reader, title: string): Promise<void> {
  const { conversation, tree, head, turn } = reader;
  const position = positionOf(conversation, turn, tree.turns.get(head.branch));
  const isSaved = await askToSave(`Message ${formatCount(turn.depth)} of ${title}`, { savepoint: null, position });
  if (isSaved) reader.view.notify('Saved under My Save Points.');
}

function restore(reader: Reader, savePoint: SavePoint, recording: Recording): void {
  if (!savePoint.position) return;
  const { target, outcome } = findPosition(reader.tree, savePoint.position);
  reader.go(target, null);
  reader.record(recording);
  const saved = outcome === 'followed' ? reader.tree.turns.get(savePoint.position.message) : undefined;
  const link =
    saved &&
    create('a', { href: urls.conversation(reader.conversation, headOn(saved)) }, 'Go to the message that you saved');
  reader.view.notify(restoredNotice(savePoint, outcome), link);
  reader.reveal();
}
