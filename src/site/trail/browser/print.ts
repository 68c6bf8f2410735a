import { select } from 'd3-selection';
import { create, find } from '../../shared/browser/dom.js';
import { type Row, rowsOf } from '../chart/rows.js';
import { inView } from '../chart/scene.js';
import { AXIS_HEIGHT, drawAxis, drawGrid, drawRows, type Group } from './draw.js';
import type { Picture } from './picture.js';
import type { Store } from './store.js';
import { loadTexts } from './texts.js';

/** Scaled to a sheet of A4 or Letter, this gives headlines of about 10 points. */
const PAPER_WIDTH = 940;
const FETCH_DELAY_MS = 200;
/** Up to this many savepoints are printed with nothing folded. More would be a book, and a large download. */
const MAX_UNFOLDED = 1000;

/** The screen has only the rows that are in sight. Paper gets them all, each a picture of its own so that no page cuts one. */
export function enablePrinting(root: HTMLElement, picture: Picture): void {
  const { store } = picture;
  const sheet = create('div', { className: 'chart-print' });

  // `beforeprint` cannot wait for a request, so the headlines for printing are fetched soon after each change.
  let fetching: number | undefined;
  store.on('change', () => {
    clearTimeout(fetching);
    const worded = () => rowsOnPaper(store).flatMap(({ kind, points }) => (kind === 'matter' ? points : []));
    fetching = window.setTimeout(() => loadTexts(worded()), FETCH_DELAY_MS);
  });
  addEventListener('beforeprint', () => {
    if (store.view.list) return;
    const [head, body] = [create('div', { className: 'chart-print-axis' }), create('div')];
    store.whileLaidOutAs(rowsOnPaper(store), PAPER_WIDTH, () => {
      drawAxis(pictureIn(head, AXIS_HEIGHT), picture);
      for (const row of picture.rowsBetween(0, Infinity)) {
        const group = pictureIn(body, row.height);
        drawGrid(group, picture, 0, row.height);
        drawRows(group, [{ ...row, top: 0 }], store, false);
      }
    });
    sheet.replaceChildren(head, body);
    find('.chart-stage', root).after(sheet);
  });
  addEventListener('afterprint', () => sheet.remove());
}

function rowsOnPaper({ scene, span, rows }: Store): Row[] {
  const all = inView(scene, span).length <= MAX_UNFOLDED ? rowsOf(scene, span, [...scene.matters.keys()]) : rows;
  return all.filter((row) => row.kind !== 'rest' || !row.isOpen);
}

function pictureIn(parent: HTMLElement, height: number): Group {
  return select(parent).append('svg').attr('viewBox', `0 0 ${PAPER_WIDTH} ${height}`).append('g') as unknown as Group;
}
