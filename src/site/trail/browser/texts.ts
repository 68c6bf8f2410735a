// Headlines and context are fetched a part at a time, when something is about to show them.

import { fetchJson } from '../../shared/browser/fetch.js';
import { urls } from '../../shared/browser/page.js';
import type { ChartText } from '../chart/data.js';
import type { Point } from '../chart/points.js';

const texts = new Map<string, ChartText>();
const answered = new Set<number>();
const parts = new Map<number, Promise<void>>();

/** Never rejects. A part that fails is asked for again the next time. */
export async function loadTexts(points: Point[]): Promise<void> {
  await Promise.all(points.map(({ part }) => loadPart(part)));
}

/** Whether `textOf` has something to show, which after a failed request is a placeholder. */
export function hasText({ part }: Point): boolean {
  return answered.has(part);
}

/** Gives a placeholder if the text did not load, so that the savepoint can still be opened. */
export function textOf({ id, family }: Point): ChartText {
  const context = 'Its text could not be loaded.';
  return texts.get(id) ?? { headline: id, context, function: family, day: '', time: '' };
}

function loadPart(part: number): Promise<void> {
  const loading =
    parts.get(part) ??
    fetchJson<[string, ChartText][]>(urls.file(`trail-text/${part}.json`)).then(
      (entries) => {
        for (const [id, text] of entries) texts.set(id, text);
      },
      () => void parts.delete(part),
    );
  parts.set(part, loading);
  return loading.then(() => void answered.add(part));
}
