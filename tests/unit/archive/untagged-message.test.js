import { expect, test } from 'vitest';
import { UntaggedMessage } from '../../../src/archive/extract/untagged-message.js';

test('a message without a tag is not read until its parts are, and a copy of it has them', () => {
  let reads = 0;
  const logged = {
    origin: { path: 'a.jsonl', member: null, marks: [] },
    get text() {
      reads++;
      return 'So <!-- PRIVATE -->be it.';
    },
  };
  const message = new UntaggedMessage(logged, 1);
  expect(reads).toBe(0);
  expect({ ...message }.parts).toEqual([{ text: 'So be it.' }]);
});
