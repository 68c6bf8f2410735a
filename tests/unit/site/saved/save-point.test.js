import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSavePoints, writeSavePoints } from '../../../../src/site/saved/save-point.js';

// People hold files like this one. Never edit it: add another for a new version.
const VERSION_1 = readFileSync(new URL('../../../fixtures/save-points/version-1.json', import.meta.url), 'utf8');
const file = JSON.parse(VERSION_1);
const [first] = file.savePoints;
const withSecond = (second) => JSON.stringify({ ...file, savePoints: [first, second] });

test('a version 1 export opens, with nothing lost', () => {
  expect(readSavePoints(VERSION_1)).toEqual(file.savePoints);
});

test('what is written reads back', () => {
  const savePoints = [{ ...first, id: '__proto__', name: '<b>"é"</b>', note: '\u0000\n😀' }];
  expect(readSavePoints(writeSavePoints(savePoints))).toEqual(savePoints);
});

test.each([
  ['', 'It is not JSON, or it was cut short.'],
  [VERSION_1.slice(0, 200), 'It is not JSON, or it was cut short.'],
  ['null', 'It is not a file of Save Points.'],
  ['{"schemaVersion":1,"savepoints":[]}', 'It is not a file of Save Points.'],
  [JSON.stringify({ ...file, version: 2 }), 'It is in version 2 of the format, and this site reads version 1.'],
  [JSON.stringify({ ...file, savePoints: {} }), 'It has no list of Save Points.'],
  [withSecond(7), 'Save Point 2 is not an object.'],
  [withSecond({ ...first, name: ' ' }), 'Save Point 2 has a missing or wrong “name”.'],
  [withSecond({ ...first, created: 'today' }), 'Save Point 2 has a missing or wrong “created”.'],
  [withSecond({ ...first, position: null }), 'Save Point 2 has a missing or wrong “position”.'],
  [withSecond({ ...first, position: { ...first.position, depth: 0 } }), '“position.depth”'],
  [withSecond({ ...first, savepoint: '../audit' }), '“savepoint”'],
])('bad file %# is refused with its reason', (text, reason) => {
  expect(() => readSavePoints(text)).toThrow(reason);
});
