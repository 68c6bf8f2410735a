import { type Chart, withPresentSlugs } from '../chart/chart.js';
import { columnsOf, type Frame, frameOf, type PlacedRow } from '../chart/frame.js';
import { FILTERS, type Point } from '../chart/points.js';
import { type Row, rowsOf } from '../chart/rows.js';
import {
  type Filtered,
  filterChart,
  filtersHiding,
  isInSpan,
  type Scene,
  sceneOf,
  visibleSpan,
} from '../chart/scene.js';
import { centredOn, lengthOf, onAxis, type TimeSpan } from '../chart/span.js';
import { readView, type View, writeView } from '../chart/view.js';
import { endHistoryGroup, type HistoryGroup, record } from './history.js';
import { type Matches, matchesOf } from './matches.js';

/**
 * `move`: only the span may be new. `layout`: the rows have new places. `change`: anything may be new.
 * `reveal`: scroll to the selection.
 */
type StoreEvent = 'move' | 'layout' | 'change' | 'reveal';

/** The view, what follows from it, and the only ways to change it. */
export class Store {
  view: View = readView('');
  matches: Matches = {};
  scene: Scene;
  rows: Row[] = [];
  frame: Frame;
  #width: number;
  #cardHeight = 0;
  /** A savepoint that was reached by a link, and whose matter has a row for that reason. */
  #pinned: Point | undefined;
  #filtered: { key: string; matches: Set<string> | undefined; value: Filtered };
  #events = new EventTarget();

  constructor(chart: Chart, width: number) {
    this.#width = width;
    this.#filtered = { key: filterKey(this.view), matches: undefined, value: filterChart(chart, this.view) };
    this.scene = sceneOf(this.#filtered.value, this.view);
    this.frame = frameOf([], columnsOf(this.#width, this.scene));
  }

  /** Null when the URL asks for a time that the axis does not reach. */
  get span(): TimeSpan | null {
    return visibleSpan(this.scene, this.view.span);
  }

  /** The part of the axis that is on show, from 0 to 1. */
  get window(): TimeSpan {
    const { span, scene } = this;
    return span ? { from: scene.scale.share(span.from), to: scene.scale.share(span.to) } : { from: 0, to: 1 };
  }

  /** The narrowest window that zooming leads to, which holds about two savepoints. */
  get narrowest(): number {
    return Math.min(1 / Math.max(this.scene.scale.times.length, 4), lengthOf(this.window));
  }

  rowOf(point: Point | undefined): PlacedRow | undefined {
    return point && this.frame.rows.find(({ row }) => row.points.includes(point));
  }

  on(event: StoreEvent, listener: () => void): void {
    this.#events.addEventListener(event, listener);
  }

  async followUrl(): Promise<void> {
    const { search } = location;
    const view = withPresentSlugs(readView(search), this.scene.chart);
    const matches = await matchesOf(view.q);
    if (location.search !== search) return;
    endHistoryGroup();
    this.matches = matches;
    this.#pinned = this.scene.chart.byId.get(view.selected);
    this.#derive(view);
    this.#emit('change', 'layout', 'move', 'reveal');
  }

  /** Anything that alters what is listed goes back to the list's first page. A filter deselects what it hides. */
  change(changes: Partial<View>, group?: HistoryGroup): void {
    this.#derive({ ...this.view, list: Math.min(this.view.list, 1), ...changes });
    if (!this.scene.selected) this.view = { ...this.view, selected: '' };
    record(writeView(this.view), group);
    this.#emit('change', 'layout', 'move');
  }

  /** Selects a savepoint where it is. */
  select(point: Point): void {
    this.change({ selected: point.id });
    this.#emit('reveal');
  }

  /** Selects a savepoint that may be out of sight, and drops whatever filter would hide it. */
  goTo(point: Point, group?: HistoryGroup): void {
    const view = { ...this.view, selected: point.id };
    for (const filter of filtersHiding(point, view)) view[filter] = '';
    if (this.matches.ids?.has(point.id) === false) view.q = '';
    if (!group) this.#pinned = point;
    this.#derive(view);
    if (!isInSpan(point, this.span)) {
      const window = centredOn(this.scene.shares[point.index] ?? 0, lengthOf(this.window));
      this.#derive({ ...view, span: this.#spanOf(window) });
    }
    record(writeView(this.view), group);
    this.#emit('change', 'layout', 'move', 'reveal');
  }

  /** Follows a gesture without touching the history or the rows. The gesture ends with `moveTo`. */
  glide(window: TimeSpan): void {
    this.view = { ...this.view, span: this.#spanOf(window) };
    this.#emit('move');
  }

  moveTo(window: TimeSpan, group?: HistoryGroup): void {
    this.change({ span: this.#spanOf(window) }, group);
  }

  /** Zooms about the selection if it has a date, and otherwise about the middle. */
  zoomBy(factor: number): void {
    const { window, scene } = this;
    const middle = typeof scene.selected?.at === 'number' ? scene.shares[scene.selected.index] : undefined;
    const length = Math.max(lengthOf(window) / factor, this.narrowest);
    this.moveTo(centredOn(middle ?? (window.from + window.to) / 2, length), 'moving');
  }

  toggleOpen(project: string): void {
    const { open } = this.view;
    this.change({ open: open.includes(project) ? open.filter((slug) => slug !== project) : [...open, project] });
  }

  resize(width: number): void {
    if (width === this.#width || width === 0) return;
    this.#width = width;
    this.#layOut();
    this.#emit('change', 'layout', 'move');
  }

  /** The card stands between the rows, so that it covers nothing. */
  makeRoomForCard(height: number): void {
    if (height === this.#cardHeight) return;
    this.#cardHeight = height;
    this.#layOut();
    this.#emit('layout', 'move');
  }

  /** Lets `draw` see other rows at another width. Nothing on the screen changes. */
  whileLaidOutAs(rows: Row[], width: number, draw: () => void): void {
    const { frame } = this;
    this.frame = frameOf(rows, columnsOf(width, this.scene));
    draw();
    this.frame = frame;
  }

  #derive(view: View): void {
    if (!view.q) this.matches = {};
    const [key, matches] = [filterKey(view), this.matches.ids];
    if (key !== this.#filtered.key || matches !== this.#filtered.matches) {
      this.#filtered = { key, matches, value: filterChart(this.scene.chart, view, matches) };
    }
    this.view = view;
    this.scene = sceneOf(this.#filtered.value, view);
    this.rows = rowsOf(this.scene, this.span, view.open, this.#pinned);
    this.#layOut();
  }

  #layOut(): void {
    const { selected } = this.scene;
    this.frame = frameOf(
      this.rows,
      columnsOf(this.#width, this.scene),
      selected && { under: selected, height: this.#cardHeight },
    );
  }

  /** Null for the whole axis, which is the default and so stays out of the URL. */
  #spanOf(window: TimeSpan): TimeSpan | null {
    const { from, to } = onAxis(window);
    const { invert } = this.scene.scale.share;
    return to - from > 0.9999 ? null : { from: invert(from), to: invert(to) };
  }

  #emit(...events: StoreEvent[]): void {
    for (const event of events) this.#events.dispatchEvent(new Event(event));
  }
}

function filterKey(view: View): string {
  return JSON.stringify(FILTERS.map((filter) => view[filter]));
}
