// The list of My Save Points, as the reader's panel and /saved/ both show it.
import { counted, formatCount } from '../../../common/wording.js';
import { dates } from '../../shared/browser/dates.js';
import { create, find } from '../../shared/browser/dom.js';
import { isolated } from '../../shared/direction.js';
import type { SavePoint } from '../save-point.js';
import { askToDelete, askToRename } from './dialogs.js';
import { withPresentPositions } from './moved-messages.js';
import { reasonOf } from './notices.js';
import { listSavePoints, onSavePointsChange } from './store.js';

export interface ListOptions {
  includes(savePoint: SavePoint): boolean;
  /** Makes the control that restores. It may add remarks to `details`. */
  restorer(savePoint: SavePoint, details: HTMLElement): HTMLElement;
}

export function showSavePoints(panel: HTMLElement, options: ListOptions): void {
  const list = find('.save-points', panel);
  const warning = create('p', { className: 'saved-notice fault' });
  list.before(warning);

  async function render(): Promise<void> {
    try {
      const { savePoints, unreadable } = listSavePoints();
      const listed = (await withPresentPositions(savePoints)).filter(options.includes);
      list.replaceChildren(...listed.map((each) => item(each, panel, options)));
      find('[data-empty-list]', panel).hidden = list.childElementCount > 0;
      warning.textContent = unreadable > 0 ? unreadableWarning(unreadable) : '';
    } catch (error) {
      warning.textContent = reasonOf(error);
    }
  }
  onSavePointsChange(render);
  render();
}

export function tell(panel: HTMLElement, message: string): void {
  find('[role=status]', panel).textContent = message;
}

function item(savePoint: SavePoint, panel: HTMLElement, { restorer }: ListOptions): HTMLElement {
  const { id, name, note, created, position } = savePoint;
  const place = position ? `Message ${formatCount(position.depth)}` : 'A savepoint’s page';
  const day = dates.day({ timestamp: created, timestampIsZoneless: false });
  const details = create(
    'div',
    {},
    create('p', { className: 'name', dir: 'auto' }, name),
    create('p', { className: 'note', dir: 'auto', hidden: !note }, note),
    create('p', { className: 'meta' }, `${place} · saved ${day}`),
  );

  // A change redraws the list, which takes the focus away with the old buttons.
  const rename = async () => {
    await askToRename(savePoint);
    (document.getElementById(`rename-${id}`) ?? find('#my-save-points')).focus();
  };
  const remove = async () => {
    if (!(await askToDelete(savePoint))) return;
    tell(panel, `Deleted “${isolated(name)}”, and nothing else.`);
    find('#my-save-points').focus();
  };
  const controls = [
    restorer(savePoint, details),
    create('button', { type: 'button', id: `rename-${id}`, onclick: rename }, 'Rename'),
    create('button', { type: 'button', onclick: remove }, 'Delete'),
  ];
  for (const control of controls) control.ariaLabel = `${control.textContent} ${name}`;
  return create('li', {}, details, create('div', { className: 'actions' }, ...controls));
}

function unreadableWarning(count: number): string {
  const subject = counted(count, 'stored Save Point is', 'stored Save Points are');
  return `${subject} damaged or from a later release. Such a one is left untouched, but is not listed or exported.`;
}
