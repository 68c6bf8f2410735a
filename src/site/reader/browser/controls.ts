// Each control only picks a target for the head.

import { find, hasModifier } from '../../shared/browser/dom.js';
import { announce, urls } from '../../shared/browser/page.js';
import { headOn, placeOf, rowsAway } from '../head.js';
import { ancestryOf, siblingLabel } from '../tree.js';
import type { Reader } from './reader.js';
import { placeLabel, rowOf } from './view.js';

const STEP_KEYS = new Map([
  ['ArrowLeft', -1],
  ['ArrowRight', 1],
]);

export function enableStepping(reader: Reader, page: HTMLElement): void {
  function step(count: number): void {
    reader.go(rowsAway(reader.tree, reader.head, count));
    reader.reveal();
    announce(placeLabel(reader.tree, reader.head));
  }

  for (const button of page.querySelectorAll<HTMLElement>('[data-step]')) {
    button.addEventListener('click', () => {
      step(Number(button.dataset.step));
      reader.record('replace');
    });
  }

  // Browsers limit how often an address may change, so a held key or a dragged slider writes it once, at the end.
  document.addEventListener('keydown', (event) => {
    const count = stepOf(event);
    if (!count) return;
    event.preventDefault();
    step(count);
  });
  document.addEventListener('keyup', (event) => stepOf(event) && reader.record('replace'));

  const slider = find<HTMLInputElement>('input[type=range]', page);
  slider.addEventListener('input', () => step(slider.valueAsNumber - placeOf(reader.tree, reader.head).index));
  slider.addEventListener('change', () => reader.record('replace'));
}

/** A click on a message moves the head to it, and one on its switch to another sibling. */
export function enableMessages(reader: Reader, page: HTMLElement): void {
  find('.reading', page).addEventListener('click', ({ target }) => {
    if (!(target instanceof Element)) return;
    const turn = reader.tree.turns.get(target.closest<HTMLElement>('.message')?.dataset.turn ?? '');
    const button = target.closest<HTMLElement>('[data-sibling]');
    if (!turn || target.closest('a')) return;
    if (!button) {
      if (getSelection()?.isCollapsed === false) return;
      reader.go(headOn(turn));
      return reader.record('replace');
    }
    const sibling = turn.siblings[turn.siblings.indexOf(turn) + Number(button.dataset.sibling)];
    if (!sibling) return;
    keepingInPlace(rowOf(turn), () => {
      reader.go(headOn(sibling));
      reader.record('push');
      return rowOf(reader.turn);
    });
    rowOf(reader.turn)
      .querySelector<HTMLElement>(`[data-sibling="${button.dataset.sibling}"]`)
      ?.focus({ preventScroll: true });
    announce(`Take ${siblingLabel(sibling)}`);
  });
}

export function enableSavepoints(reader: Reader, page: HTMLElement): void {
  for (const link of page.querySelectorAll<HTMLAnchorElement>('[data-go-to]')) {
    const turn = reader.tree.turns.get(link.dataset.goTo ?? '');
    if (!turn) continue;
    link.href = urls.conversation(reader.conversation, headOn(turn));
    link.addEventListener('click', (event) => {
      if (hasModifier(event)) return;
      event.preventDefault();
      reader.go(headOn(turn));
      reader.record('push');
      reader.reveal();
      // In a long message, the tag may be screens below the start.
      reader.view.reveal(find(`[data-savepoint="${link.dataset.tag}"]`, rowOf(turn)));
      announce(placeLabel(reader.tree, reader.head));
    });
  }
}

/** Leads to the kept sibling of the fork at which this branch was left. */
export function enableWayBack(reader: Reader, page: HTMLElement): void {
  find('[data-left-branch] button', page).addEventListener('click', () => {
    const end = placeOf(reader.tree, reader.head).stops.at(-1) ?? reader.turn;
    const shared = ancestryOf(end).find(({ kept }) => kept);
    const kept = shared?.next?.kept ? shared.next : shared;
    reader.go(kept ? headOn(kept) : { branch: reader.tree.last.id, depth: 1 }, null);
    reader.record('push');
    reader.reveal();
    find('[data-step="1"]', page).focus({ preventScroll: true });
  });
}

/** Puts the new row where the old one was on the screen, so that the switch stays under the pointer. */
function keepingInPlace(row: HTMLElement, replace: () => HTMLElement): void {
  const { top } = row.getBoundingClientRect();
  scrollBy(0, replace().getBoundingClientRect().top - top);
}

function stepOf(event: KeyboardEvent): number | undefined {
  const usesArrows =
    event.target instanceof Element && event.target.closest('input, textarea, dialog, .scrolls, pre, .formula');
  return usesArrows || hasModifier(event) ? undefined : STEP_KEYS.get(event.key);
}
