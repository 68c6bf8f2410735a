/** Offsets into a text. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Stands in for removed text so that offsets stay true. It is the byte order mark, which counts as white space. */
export const GAP = '\uFEFF';

/** The first of the ordered, disjoint spans that ends after the offset. */
export function spanFrom<T extends Span>(spans: T[], offset: number): T | undefined {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle]?.end ?? 0) > offset) high = middle;
    else low = middle + 1;
  }
  return spans[low];
}

export function spanAt<T extends Span>(spans: T[], offset: number): T | undefined {
  const span = spanFrom(spans, offset);
  return span && span.start <= offset ? span : undefined;
}

export function overlapsAny(spans: Span[], { start, end }: Span): boolean {
  return (spanFrom(spans, start)?.start ?? end) < end;
}

export function byStart(a: Span, b: Span): number {
  return a.start - b.start;
}

/** Of spans in order, those that overlap become one, which keeps the other fields of the first. */
export function mergeOverlapping<T extends Span>(sorted: T[]): T[] {
  const merged: T[] = [];
  for (const span of sorted) {
    const last = merged.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

export function replaceSpans<T extends Span>(text: string, spans: T[], replace: (span: T) => string): string {
  let result = '';
  let position = 0;
  for (const span of spans) {
    result += text.slice(position, span.start) + replace(span);
    position = span.end;
  }
  return result + text.slice(position);
}

/** Runs a sticky or global pattern from an offset. */
export function matchFrom(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end === -1 ? text.length : end;
}

export function startOfLine(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}
