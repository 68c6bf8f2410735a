// Shows a head. Every branch is already in the page, so this only hides rows and marks one.
import { formatCount } from '../../../wording.js';
import { type Head, placeOf } from '../../reader/head.js';
import { pathOf, type Tree, type Turn } from '../../reader/tree.js';
import { find } from '../dom.js';

export type View = ReturnType<typeof createView>;

export function createView(page: HTMLElement, tree: Tree) {
  const bar = find('.reader-bar', page);
  const rows = [...page.querySelectorAll<HTMLElement>('[data-turn]')];
  let shownBranch: string | undefined;

  function showBranch(branch: string): void {
    const ids = new Set(pathOf(tree, branch).map(({ id }) => id));
    for (const row of rows) row.toggleAttribute('hidden', !ids.has(row.dataset.turn ?? ''));
    shownBranch = branch;
  }

  return {
    show(head: Head): void {
      if (head.branch !== shownBranch) showBranch(head.branch);
      const { turn } = placeOf(tree, head);
      for (const marked of page.querySelectorAll('[aria-current]')) marked.ariaCurrent = null;
      for (const here of [rowOf(turn), ...page.querySelectorAll(`[data-go-to="${turn.id}"]`)])
        here.ariaCurrent = 'true';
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

    notify(message: string): void {
      find('[role=status]', bar).textContent = message;
    },

    markdownUpTo(turn: Turn): string {
      const shown = rows.slice(0, rows.indexOf(rowOf(turn)) + 1).filter(({ hidden }) => !hidden);
      return `${[find('h1', page), ...shown].flatMap(({ dataset }) => dataset.markdown ?? []).join('\n\n')}\n`;
    },
  };
}

export function rowOf({ id }: Turn): HTMLElement {
  return find(`#message-${id}`);
}

export function placeLabel(tree: Tree, { branch, depth }: Head): string {
  return `Message ${formatCount(depth)} of ${formatCount(pathOf(tree, branch).at(-1)?.depth ?? depth)}`;
}

function showInBar(bar: HTMLElement, tree: Tree, head: Head): void {
  const { stops, index, turn } = placeOf(tree, head);
  const label = placeLabel(tree, head);
  // Not `disabled`, which would drop the focus at the end of a branch.
  find('[data-step="-1"]', bar).ariaDisabled = String(index === 0);
  find('[data-step="1"]', bar).ariaDisabled = String(index === stops.length - 1);
  Object.assign(find('input', bar), { max: stops.length - 1, value: index, ariaValueText: label });
  find('[data-place]', bar).textContent = label;
  find('[data-left-branch]', bar).hidden = turn.kept && tree.turns.get(head.branch)?.kept === true;
}
