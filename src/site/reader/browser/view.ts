// Shows a head. Every branch is already in the page, so this only hides rows and marks one.
import { formatCount } from '../../../common/wording.js';
import { create, find } from '../../shared/browser/dom.js';
import { type Head, placeOf } from '../head.js';
import { pathOf, type ReaderTree, type ReaderTurn } from '../tree.js';

export type ReaderView = ReturnType<typeof createView>;

export function createView(page: HTMLElement, tree: ReaderTree) {
  const bar = find('.reader-bar', page);
  const rows = [...page.querySelectorAll<HTMLElement>('[data-turn]')];
  const lists = [...page.querySelectorAll('.messages')];
  const side = find('.side', page);
  let shownBranch: string | undefined;
  let marked: Element[] = [];

  function showBranch(branch: string): void {
    const ids = new Set(pathOf(tree, branch).map(({ id }) => id));
    for (const row of rows) row.toggleAttribute('hidden', !ids.has(row.dataset.turn ?? ''));
    for (const list of lists) list.toggleAttribute('hidden', !list.querySelector('[data-turn]:not([hidden])'));
    shownBranch = branch;
  }

  function mark(turn: ReaderTurn): void {
    const row = rowOf(turn);
    for (const element of marked) element.ariaCurrent = null;
    const links = side.querySelectorAll<HTMLElement>(`[data-go-to="${turn.id}"]`);
    if (links[0]) scrollPanelTo(links[0], find('nav', side));
    marked = [row, ...links];
    for (const element of marked) element.ariaCurrent = 'true';
    for (const list of lists) list.classList.toggle('has-head', list === row.parentElement);
  }

  return {
    show(head: Head): void {
      if (head.branch !== shownBranch) showBranch(head.branch);
      mark(placeOf(tree, head).turn);
      showInBar(bar, tree, head);
    },

    /** Scrolls only if the start of the element is out of sight, or nearly so. */
    reveal(element: Element): void {
      const barHeight = bar.offsetHeight;
      const { top, bottom } = element.getBoundingClientRect();
      if (top >= barHeight && (bottom <= innerHeight || top < innerHeight / 2)) return;
      page.style.setProperty('--bar-height', `${barHeight}px`);
      element.scrollIntoView();
    },

    notify(message: string, link?: HTMLElement): void {
      const notice = find('[role=status]', bar);
      const close = () => {
        notice.replaceChildren();
        find('[data-name-head]', bar).focus({ preventScroll: true });
      };
      const button = create('button', {
        type: 'button',
        className: 'close',
        ariaLabel: 'Close this notice',
        onclick: close,
      });
      notice.replaceChildren(...(message ? [button, message, ...(link ? [' ', link] : [])] : []));
    },

    markdownUpTo(turn: ReaderTurn): string {
      const shown = rows.slice(0, rows.indexOf(rowOf(turn)) + 1).filter(({ hidden }) => !hidden);
      return `${[find('h1', page), ...shown].flatMap(({ dataset }) => dataset.markdown ?? []).join('\n\n')}\n`;
    },
  };
}

export function rowOf({ id }: ReaderTurn): HTMLElement {
  return find(`#message-${id}`);
}

export function placeLabel(tree: ReaderTree, { branch, depth }: Head): string {
  return `Message ${formatCount(depth)} of ${formatCount(pathOf(tree, branch).at(-1)?.depth ?? depth)}`;
}

/** Not `scrollIntoView`, which would move the page as well. */
function scrollPanelTo({ offsetTop, offsetHeight }: HTMLElement, panel: HTMLElement): void {
  const isInSight = offsetTop >= panel.scrollTop && offsetTop + offsetHeight <= panel.scrollTop + panel.clientHeight;
  if (!isInSight) panel.scrollTop = offsetTop - panel.clientHeight / 2;
}

function showInBar(bar: HTMLElement, tree: ReaderTree, head: Head): void {
  const { stops, index, turn } = placeOf(tree, head);
  const label = placeLabel(tree, head);
  // Not `disabled`, which would drop the focus at the end of a branch.
  find('[data-step="-1"]', bar).ariaDisabled = String(index === 0);
  find('[data-step="1"]', bar).ariaDisabled = String(index === stops.length - 1);
  Object.assign(find('input', bar), { max: stops.length - 1, value: index, ariaValueText: label });
  find('[data-place]', bar).textContent = label;
  find('[data-left-branch]', bar).hidden = turn.kept && tree.turns.get(head.branch)?.kept === true;
}
