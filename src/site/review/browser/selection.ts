import { barPart } from './server.js';

const boxes = () => [...document.querySelectorAll<HTMLInputElement>('.item > [type="checkbox"]')];

export function selectedIds(): string[] {
  return [...new Set(boxes().flatMap(({ checked, value }) => (checked ? [value] : [])))];
}

export function showSelection(): void {
  const count = selectedIds().length;
  barPart('selection').hidden = count === 0;
  const states = boxes().flatMap(({ checked, dataset }) => (checked ? [dataset.state] : []));
  barPart('keep-selected').hidden = states.every((state) => state === 'published');
  barPart('hide-selected').hidden = states.every((state) => state === 'hidden');
  barPart('selection-count').textContent = `${count} selected`;
}

/** Shift and a click select a run of items. */
export function enableSelection(): void {
  let anchor = -1;
  document.addEventListener('click', ({ target, shiftKey }) => {
    const all = boxes();
    const index = all.indexOf(target as HTMLInputElement);
    if (index < 0) return;
    const run = shiftKey && anchor >= 0 ? all.slice(Math.min(anchor, index), Math.max(anchor, index) + 1) : [];
    for (const box of run) box.checked = (target as HTMLInputElement).checked;
    anchor = index;
    showSelection();
  });
}
