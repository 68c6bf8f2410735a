import { readFileSync } from 'node:fs';
import { inChat, trailOf } from '../../support/trail.js';

/** Each project of one part of the model-labelled set, with its trail. A savepoint's id is its key. */
function labelledTrails(part) {
  const file = new URL(`../../fixtures/labelled-links/${part}.json`, import.meta.url);
  return JSON.parse(readFileSync(file, 'utf8')).map(({ project, savepoints }) => ({
    labels: savepoints,
    trail: trailOf(
      savepoints.map((label, index) => ({
        id: label.key,
        project,
        timestamp: label.date,
        function: label.function,
        headline: label.headline,
        context: label.context ?? null,
        keywords: label.keywords ?? [],
        ...(label.conversation && inChat(label.conversation, index + 1)),
      })),
    ),
  }));
}

/** Counts the links of some types that were drawn, that the labels expect in `field`, and that are both. */
export function score(part, field, types) {
  const counts = { drawn: 0, expected: 0, right: 0 };
  for (const { labels, trail } of labelledTrails(part)) {
    for (const label of labels) {
      const drawn = trail.byId.get(label.key).links.filter(({ type }) => types.includes(type));
      counts.drawn += drawn.length;
      counts.expected += label[field] ? 1 : 0;
      counts.right += drawn.filter(({ to }) => to === label[field]).length;
    }
  }
  return counts;
}
