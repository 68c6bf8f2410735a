// All that is drawn for the present view, as data. The plot, the pointer and the saved file each read it.
import { scaleLinear } from 'd3-scale';
import { plainHeadline } from '../../../common/inline.js';
import type { PlacedRow } from '../chart/frame.js';
import { labelsOf, type StepLabel } from '../chart/labels.js';
import { type Plot, type Shapes, shapesOf } from '../chart/shapes.js';
import { noteOn } from '../chart/standing.js';
import { type Measure, wrapped } from '../chart/text-fit.js';
import { type Tick, ticksOf } from '../chart/ticks.js';
import { endOfDay } from '../chart/view.js';
import type { Store } from './store.js';
import { hasText, textOf } from './texts.js';

export interface RowPicture extends PlacedRow, Shapes {
  labels: StepLabel[];
  headline: string[];
  note: string;
}

export class Picture {
  constructor(
    readonly store: Store,
    private readonly measure: Measure,
  ) {}

  /** From a share of the whole axis to a place on the screen. */
  get x() {
    const { window, frame } = this.store;
    return scaleLinear([window.from, window.to], [0, frame.timeWidth]);
  }

  get ticks(): Tick[] {
    const { span, frame, scene } = this.store;
    const { x } = this;
    if (!span || frame.timeWidth === 0) return [];
    return ticksOf({ ...scene, span, width: frame.timeWidth, xOf: (time) => x(scene.scale.share(time)) });
  }

  /** Where the as-of day ends, if that is on the screen. */
  get asOfX(): number | undefined {
    const { view, span, scene, frame } = this.store;
    if (!view.asOf) return undefined;
    const time = endOfDay(view.asOf);
    const isShown = span && frame.timeWidth > 0 && time >= span.from && time <= span.to;
    return isShown ? this.x(scene.scale.share(time)) : undefined;
  }

  rowsBetween(top: number, bottom: number): RowPicture[] {
    const { frame, scene, span } = this.store;
    const { x } = this;
    const plot: Plot = {
      ...frame,
      origin: x(0),
      isMadeByThen: scene.isMadeByThen,
      xOf: ({ index }) => (span ? x(scene.shares[index] ?? 0) : -1),
    };
    return frame.rows
      .filter((placed) => placed.top + placed.height > top && placed.top < bottom)
      .map((placed) => this.#rowOf(placed, plot));
  }

  #rowOf(placed: PlacedRow, plot: Plot): RowPicture {
    const { frame, scene } = this.store;
    const { row } = placed;
    if (row.kind !== 'matter') {
      return { ...placed, ...shapesOf(row.points, plot, [scene.selected]), labels: [], headline: [], note: '' };
    }
    const shapes = shapesOf(row.points, plot, [scene.selected, row.head]);
    const steps = shapes.marks.filter(({ point }) => point !== row.head && scene.isMadeByThen(point) && hasText(point));
    const wordsWidth = frame.width - frame.wordsLeft;
    const [note = ''] = wrapped(noteOn(row.head, row.points, scene), wordsWidth, 1, (text) =>
      this.measure(text, 'note'),
    );
    const headline = hasText(row.head) ? plainHeadline(textOf(row.head).headline) : '';
    return {
      ...placed,
      ...shapes,
      note,
      headline: wrapped(headline, wordsWidth, placed.headlineLines, (text) => this.measure(text, 'headline')),
      labels: labelsOf(
        steps,
        frame.timeWidth + frame.undatedWidth,
        ({ point }) => plainHeadline(textOf(point).headline),
        (text) => this.measure(text, 'step'),
      ),
    };
  }
}
