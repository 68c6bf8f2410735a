import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { headOn, moveHead, placeOf } from '../../../../src/site/reader/head.js';
import { findPosition, positionOf } from '../../../../src/site/reader/position.js';
import { chat, holds, lineOf, pick, publish, published } from './trees.js';

function save({ tree }, id, branch = id) {
  const head = moveHead(tree, null, { branch, depth: tree.turns.get(id).depth });
  return positionOf('chat', placeOf(tree, head).turn, tree.turns.get(head.branch));
}

function restore({ tree }, position) {
  const { target, outcome } = findPosition(tree, position);
  const { turn, stops } = placeOf(tree, moveHead(tree, null, target));
  return { at: turn.id, end: stops.at(-1).id, outcome };
}

const saved = fc.tuple(published, fc.nat()).map(([before, number]) => {
  const id = pick(before.withText, number);
  return { ...before, id, position: save(before, id) };
});

describe('in any tree, a Save Point', () => {
  test('restores the head that it was made at', () => {
    holds(published, fc.nat(), fc.nat(30), ({ tree }, number, depth) => {
      const head = moveHead(tree, null, { branch: pick([...tree.turns.keys()], number), depth });
      const position = positionOf('chat', placeOf(tree, head).turn, tree.turns.get(head.branch));
      const { target, outcome } = findPosition(tree, position);
      expect([moveHead(tree, null, target), outcome]).toEqual([head, 'exact']);
    });
  });

  test('survives growth, and more context', () => {
    holds(saved, ({ parents, ends, id, position }) => {
      const after = publish({ ...parents, added: ends.at(-1) }, [...ends, 'added']);
      expect(restore(after, position)).toMatchObject({ at: id, outcome: 'exact' });
    });
  });

  test('survives a fork that abandons nothing', () => {
    holds(saved, fc.nat(), ({ parents, ends, withText, id, position }, number) => {
      const forked = { ...parents, added: pick(lineOf(parents, ends.at(-1)), number) };
      const after = publish(forked, [...ends, 'added'], [...withText, 'added']);
      expect(restore(after, position)).toMatchObject({ at: id, outcome: 'exact' });
    });
  });

  test('follows a regenerated turn, unless its branch had already been left', () => {
    holds(saved, ({ parents, ends, withText, id, position }) => {
      const after = publish({ ...parents, again: parents[id] }, ['again'], [...withText, 'again']);
      const wasKept = ends.some((end) => lineOf(parents, end).includes(id));
      expect(restore(after, position).at).toBe(wasKept ? 'again' : id);
    });
  });
});

test('after an edit further up, it goes to the same depth of the live branch, or to its end', () => {
  const position = save(publish(chat('a b c d'), ['d']), 'c');
  expect(restore(publish(chat('a b c d, a x y z'), ['z']), position)).toEqual({
    at: 'y',
    end: 'z',
    outcome: 'followed',
  });
  expect(restore(publish(chat('a b c d, a x'), ['x']), position).at).toBe('x');
});

test('of two kept branches, it follows the one that replaced its own', () => {
  const position = save(publish(chat('a b c, a x y'), ['c', 'y']), 'c');
  expect(restore(publish(chat('a b c, a x y, b again'), ['again', 'y']), position).at).toBe('again');
});

test('it stays on a turn that was rewound but not replaced', () => {
  const position = save(publish(chat('a b, a c'), ['b']), 'b');
  expect(restore(publish(chat('a b, a c'), ['a']), position)).toMatchObject({ at: 'b', outcome: 'exact' });
});

test('made above a fork, it remembers which branch was being read', () => {
  const site = publish(chat('a b left, b kept'), ['kept']);
  expect(restore(site, save(site, 'a', 'left'))).toMatchObject({ at: 'a', end: 'left' });
});

test('when its message is no longer listed, it keeps to its branch and says so', () => {
  const parents = chat('a b c d e, a x y z');
  const position = save(publish(parents, ['z']), 'd');
  expect(restore(publish(parents, ['z'], ['c', 'z']), position)).toMatchObject({ at: 'c', outcome: 'unpublished' });
});

test('it keeps to its message when earlier ones turn up', () => {
  const position = save(publish(chat('b c d'), ['d']), 'c');
  expect(restore(publish(chat('a b c d'), ['d']), position).at).toBe('c');
});

test('restoring in a shared prefix keeps the branch being read', () => {
  const site = publish(chat('a b left, b kept'), ['kept']);
  const reading = moveHead(site.tree, null, headOn(site.tree.turns.get('left')));
  const { target } = findPosition(site.tree, save(site, 'b'));
  expect(moveHead(site.tree, reading, target)).toEqual({ branch: 'left', depth: 2 });
});
