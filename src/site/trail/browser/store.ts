import { type Frame, frameOf, type Size } from '../chart/frame.js';
import { type ChartLayout, layOut } from '../chart/layout.js';
import type { Chart, Point } from '../chart/points.js';
import { filtersHiding, type Scene, sceneOf, visibleSpan } from '../chart/scene.js';
import { centredOn, lengthOf, type Span, timeAt, within } from '../chart/span.js';
import { spanRevealing } from '../chart/steps.js';
import { readView, type View, writeView } from '../chart/view.js';
import { record, type Streak, startAfresh } from './history.js';
import { type Matches, matchesOf } from './matches.js';

/** `move`: only the span or the size may be new. `change`: anything may be. `reveal`: scroll to the selection. */
type Happening = 'move' | 'change' | 'reveal';

/** The view, what follows from it, and the only ways to change it. */
export class Store {
  view: View = readView('');
  matches: Matches = {};
  scene: Scene;
  frame: Frame;
  #size: Size;
  #laidOut: { length: string; layout: ChartLayout } | undefined;
  #events = new EventTarget();

  constructor(chart: Chart, size: Size) {
    this.#size = size;
    this.scene = sceneOf(chart, this.view);
    this.frame = frameOf([], size, chart.whole);
  }

  get span(): Span {
    return visibleSpan(this.scene, this.view.span);
  }

  /** Kept while the zoom level stays, which is what makes panning cheap. */
  get layout(): ChartLayout {
    const length = lengthOf(this.span).toPrecision(4);
    if (this.#laidOut?.length !== length || this.#laidOut.layout.frame !== this.frame) {
      this.#laidOut = { length, layout: layOut(this.frame, Number(length)) };
    }
    return this.#laidOut.layout;
  }

  on(happening: Happening, listener: () => void): void {
    this.#events.addEventListener(happening, listener);
  }

  async followUrl(): Promise<void> {
    const { search } = location;
    const view = readView(search);
    const matches = await matchesOf(view.q);
    if (location.search !== search) return;
    startAfresh();
    this.matches = matches;
    this.#derive(view);
    const { selected } = this.scene;
    if (selected && !view.span) this.#bringIntoSpan(selected);
    this.#tell('change', 'move', 'reveal');
  }

  /** Anything that alters what is listed goes back to the list's first page. */
  change(changes: Partial<View>, streak?: Streak): void {
    this.#derive({ ...this.view, list: Math.min(this.view.list, 1), ...changes });
    record(writeView(this.view), streak);
    this.#tell('change', 'move');
  }

  /** Selects a savepoint that may be out of sight, and drops whatever filter would hide it. */
  goTo(point: Point, streak?: Streak): void {
    const view = { ...this.view, selected: point.id };
    for (const filter of filtersHiding(point, view)) view[filter] = '';
    if (this.matches.ids?.has(point.id) === false) view.q = '';
    this.#derive(view);
    this.#bringIntoSpan(point);
    record(writeView(this.view), streak);
    this.#tell('change', 'move', 'reveal');
  }

  /** Follows a gesture without touching the history. The gesture ends with `moveTo`. */
  glide(span: Span): void {
    this.view = { ...this.view, span };
    this.#tell('move');
  }

  moveTo(span: Span, streak?: Streak): void {
    this.change({ span: within(this.scene.chart.whole, span) }, streak);
  }

  /** Zooms about the selection if it has a date, and otherwise about the middle. */
  zoomBy(factor: number): void {
    const { span, scene } = this;
    this.moveTo(centredOn(scene.selected?.at ?? timeAt(span, 0.5), lengthOf(span) / factor), 'moving');
  }

  /** A URL that has a selection and no span zooms in on the selection, so this one has to name its span. */
  fit(): void {
    this.change({ span: this.scene.selected ? visibleSpan(this.scene, null) : null });
  }

  toggleThreads(project: string): void {
    const { open } = this.view;
    this.change({ open: open.includes(project) ? open.filter((slug) => slug !== project) : [...open, project] });
  }

  resize(size: Size): void {
    if (size.width === this.#size.width) return;
    this.#size = size;
    this.#derive(this.view);
    this.#tell('change', 'move');
  }

  #derive(view: View): void {
    if (!view.q) this.matches = {};
    this.view = view;
    this.scene = sceneOf(this.scene.chart, view, this.matches.ids);
    this.frame = frameOf(this.scene.lanes, this.#size, visibleSpan(this.scene, null));
  }

  #bringIntoSpan(point: Point): void {
    const { span } = this;
    const revealing = spanRevealing(point, this.frame, span);
    if (revealing !== span) this.view = { ...this.view, span: within(this.scene.chart.whole, revealing) };
  }

  #tell(...happenings: Happening[]): void {
    for (const happening of happenings) this.#events.dispatchEvent(new Event(happening));
  }
}
