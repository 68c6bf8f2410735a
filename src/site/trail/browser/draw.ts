// D3's joins, from a picture to SVG.
import { type BaseType, type Selection, select } from 'd3-selection';
import 'd3-transition';
import { MARK_PATHS } from '../../marks/marks.js';
import { isolated, withRunsIsolated } from '../../shared/direction.js';
import { FIRST_BASELINE, type Frame, LINE_HEIGHT, NOTE_HEIGHT } from '../chart/frame.js';
import type { Scene } from '../chart/scene.js';
import { type Cell, cellsPath } from '../chart/shapes.js';
import { dayLabel } from '../chart/ticks.js';
import type { Picture, RowPicture } from './picture.js';

export type Group = Selection<SVGGElement, unknown, BaseType, unknown>;

export const AXIS_HEIGHT = 28;
const MOVE_MS = 300;
const SMALL = 0.7;
const LABEL_RISE = 12;

/** The children of a group that have this tag and class, made to match the data. */
function joined<Datum, Parent extends SVGElement, Own>(
  group: Selection<Parent, Own, BaseType, unknown>,
  tag: string,
  name: string,
  data: Datum[],
) {
  return group
    .selectChildren<SVGElement, Datum>(`${tag}.${name}`)
    .data(data)
    .join((enter) => enter.append<SVGElement>(tag).attr('class', name));
}

/** Writing a text node afresh makes the browser shape it again, which a pan cannot afford. */
function setText<Datum>(
  texts: Selection<SVGElement, Datum, BaseType, unknown>,
  textOf: (datum: Datum) => string,
): void {
  texts.each(function (datum) {
    const text = textOf(datum);
    if (this.textContent !== text) this.textContent = text;
  });
}

export function drawAxis(group: Group, picture: Picture): void {
  const { frame, view } = picture.store;
  const captions = [
    ...(frame.undatedWidth > 0 ? [{ x: frame.timeWidth + 6, label: 'Undated' }] : []),
    ...(frame.isStacked
      ? []
      : [{ x: frame.wordsLeft, label: view.asOf ? `Where it stood on ${dayLabel(view.asOf)}` : 'Where it stands' }]),
  ];
  joined(group, 'text', 'tick', picture.ticks)
    .classed('gap-label', ({ width }) => width !== undefined)
    .attr('x', ({ x, width }) => (width ? x + width / 2 : x && x + 4))
    .attr('y', 19)
    .call(setText, ({ label }) => label);
  joined(group, 'text', 'caption', captions)
    .attr('x', ({ x }) => x)
    .attr('y', 19)
    .call(setText, ({ label }) => label);
}

/** The lines of the ticks, the folded gaps, the column of the undated, and the as-of line. */
export function drawGrid(group: Group, picture: Picture, top: number, bottom: number): void {
  const { frame } = picture.store;
  const { ticks, asOfX } = picture;
  const undated =
    frame.undatedWidth > 0 && frame.timeWidth > 0 ? [{ x: frame.timeWidth, width: frame.undatedWidth }] : [];
  joined(group, 'rect', 'gap', [...ticks.filter(({ width }) => width), ...undated])
    .attr('x', ({ x }) => x)
    .attr('width', ({ width }) => width ?? 0)
    .attr('y', top)
    .attr('height', bottom - top);
  const upright = (x: number) => `M${x.toFixed(1)} ${top}V${bottom}`;
  // On a phone each row's text is above its line, and grid lines would run through that text.
  const lines = frame.isStacked ? [] : ticks.filter(({ x, width }) => x > 0 && !width).map(({ x }) => upright(x));
  joined(group, 'path', 'grid', [lines.join('')]).attr('d', String);
  joined(group, 'path', 'as-of-line', asOfX === undefined ? [] : [upright(asOfX)]).attr('d', String);
}

/** @param isAnimated Whether rows slide to their new places. */
export function drawRows(
  group: Group,
  rows: RowPicture[],
  { frame, scene }: Picture['store'],
  isAnimated: boolean,
): void {
  const placeOf = ({ top }: RowPicture) => `translate(0,${top})`;
  group
    .selectChildren<SVGGElement, RowPicture>('g')
    .data(rows, ({ row }) => row.key)
    .join((enter) => {
      const added = enter
        .append('g')
        .attr('class', ({ row }) => `row ${row.kind}`)
        .attr('transform', placeOf)
        .attr('data-top', ({ top }) => top);
      for (const layer of ['under', 'marks', 'words']) added.append('g').attr('class', layer);
      if (isAnimated) added.attr('opacity', 0).transition('appear').duration(MOVE_MS).attr('opacity', 1);
      return added;
    })
    .each(function (row) {
      const own = select(this);
      if (own.attr('data-top') !== String(row.top)) {
        own.attr('data-top', row.top).interrupt();
        if (isAnimated) own.transition().duration(MOVE_MS).attr('transform', placeOf(row));
        else own.attr('transform', placeOf(row));
      }
      const layer = (name: string): Group => own.select<SVGGElement>(`.${name}`);
      drawUnder(layer('under'), row, frame, scene);
      drawMarks(layer('marks').attr('transform', `translate(0,${row.lineY})`), row, scene);
      drawWords(layer('words'), row, frame, scene);
    });
}

function drawUnder(group: Group, picture: RowPicture, frame: Frame, { selected, isMadeByThen }: Scene): void {
  const { row, height, lineY, start, strokes, cells, labels } = picture;
  const onLine = `translate(0,${lineY})`;
  joined(group, 'rect', 'band', selected && row.points.includes(selected) ? [height] : [])
    .attr('x', -8)
    .attr('width', frame.width + 16)
    .attr('height', Number)
    .attr('rx', 6);
  joined(group, 'path', 'guide', row.kind === 'matter' ? [`M${start} 0H${frame.timeWidth + frame.undatedWidth}`] : [])
    .attr('transform', onLine)
    .attr('d', String);
  joined(group, 'path', 'stroke', row.kind === 'matter' ? strokes() : [])
    .attr('class', ({ family, basis }) => `stroke ${family} ${basis}`)
    .attr('transform', onLine)
    .attr('d', ({ path }) => path);
  const pointers = labels.map(({ mark }) => `M${mark.x.toFixed(1)} -6v-4`).join('');
  joined(group, 'path', 'pointer', pointers ? [pointers] : [])
    .attr('transform', onLine)
    .attr('d', String);
  const isMade = ({ points }: Cell) => isMadeByThen(points[0]);
  joined(group, 'path', 'cells', cells.length > 0 ? [cells.filter(isMade), cells.filter((cell) => !isMade(cell))] : [])
    .classed('later', (_, index) => index === 1)
    .attr('transform', onLine)
    .attr('d', cellsPath);
}

function drawMarks(
  group: Group,
  { row, marks }: RowPicture,
  { statusOf, isMadeByThen, selected, lineage }: Scene,
): void {
  const size = row.kind === 'rest' ? ` scale(${SMALL})` : '';
  joined(group, 'path', 'mark', marks)
    .attr('class', ({ point }) => `mark ${point.family} ${isMadeByThen(point) ? statusOf(point) : 'later'}`)
    .attr('data-id', ({ point }) => point.id)
    .attr('d', ({ point }) => MARK_PATHS[point.family])
    .attr('transform', ({ x }) => `translate(${x.toFixed(1)},0)${size}`);
  joined(
    group,
    'circle',
    'ring',
    marks.filter(({ point }) => point === selected || lineage.has(point)),
  )
    .classed('selected', ({ point }) => point === selected)
    .attr('cx', ({ x }) => x)
    .attr('r', 10);
}

function drawWords(group: Group, picture: RowPicture, frame: Frame, scene: Scene): void {
  const { row, headline, note, labels, lineY } = picture;
  if (row.kind === 'project') {
    const text = joined(group, 'text', 'project-name', [row]).attr('y', lineY);
    joined(text, 'tspan', 'name', [row.label]).call(setText, isolated);
    joined(text, 'tspan', 'note', [row.count]).attr('dx', 10).call(setText, String);
  } else if (row.kind === 'rest') {
    joined(group, 'text', 'more', row.label ? [row] : [])
      .attr('role', 'button')
      .attr('aria-expanded', row.isOpen)
      .attr('x', frame.wordsLeft)
      .attr('y', frame.isStacked ? FIRST_BASELINE : lineY + 4)
      .call(setText, () => `${withRunsIsolated(row.label)} ${row.isOpen ? '▴' : '▾'}`);
  } else {
    const text = joined(group, 'text', 'stands', [row]).classed('replaced', scene.statusOf(row.head) !== 'standing');
    joined(text, 'tspan', 'line', headline)
      .attr('x', frame.wordsLeft)
      .attr('y', (_, index) => FIRST_BASELINE + index * LINE_HEIGHT)
      .call(setText, isolated);
    joined(group, 'text', 'note', [note])
      .attr('x', frame.wordsLeft)
      .attr('y', FIRST_BASELINE + ((headline.length || 1) - 1) * LINE_HEIGHT + NOTE_HEIGHT)
      .call(setText, withRunsIsolated);
    joined(group, 'text', 'step', labels)
      .attr('x', ({ x }) => x.toFixed(1))
      .attr('y', lineY - LABEL_RISE)
      .call(setText, ({ text }) => isolated(text));
  }
}
