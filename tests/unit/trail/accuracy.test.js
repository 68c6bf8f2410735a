import { expect, test } from 'vitest';
import { score } from './labelled.js';

// These are the figures in docs/reference/figures.md. Tune on the first part only, and never read the second part's errors.
test.each([
  ['tuning', 0.97, 0.94],
  ['held-out', 0.91, 0.85],
])('inferred links on the %s part keep their precision and recall', (part, precision, recall) => {
  const { drawn, expected, right } = score(part, 'target', ['revises', 'drifts-from']);
  expect(right / drawn).toBeGreaterThanOrEqual(precision);
  expect(right / expected).toBeGreaterThanOrEqual(recall);
});

test.each(['tuning', 'held-out'])('no drift in the %s part is wrongly taken as answered', (part) => {
  const { drawn, right } = score(part, 'answers', ['answers']);
  expect({ drawn, right }).toEqual({ drawn: 4, right: 4 });
});
