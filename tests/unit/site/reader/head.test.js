import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { headOn, moveHead, placeOf, rowsAway } from '../../../../src/site/reader/head.js';
import { rowsOf } from '../../../../src/site/reader/rows.js';
import { pathOf } from '../../../../src/site/reader/tree.js';
import { chat, holds, lineOf, pick, publish, published } from './trees.js';

const idsOn = (tree, head) => pathOf(tree, head.branch).map(({ id }) => id);
const step = (tree, head, count) => moveHead(tree, head, rowsAway(tree, head, count));

/** A random tree, a head somewhere in it, and a message with a row to go to. */
const situation = fc.tuple(published, fc.nat(), fc.nat(30), fc.nat()).map(([given, branchPick, depth, targetPick]) => {
  const turns = [...given.tree.turns.values()];
  const stops = turns.filter(({ isStop }) => isStop);
  const head = moveHead(given.tree, null, { branch: pick(turns, branchPick).id, depth });
  return { ...given, head, target: pick(stops, targetPick) };
});

describe('in any tree', () => {
  test('the head lands on its target', () => {
    holds(situation, ({ tree, head, target }) => {
      expect(placeOf(tree, moveHead(tree, head, headOn(target))).turn.id).toBe(target.id);
    });
  });

  test('the branch changes exactly when the target is off the path being read', () => {
    holds(situation, ({ tree, parents, head, target }) => {
      const isOnPath = lineOf(parents, idsOn(tree, head).at(-1)).includes(target.id);
      expect(moveHead(tree, head, headOn(target)).branch === head.branch).toBe(isOnPath);
    });
  });

  test('a path never mixes branches, and has all the text of its own', () => {
    holds(situation, ({ tree, parents, withText, head }) => {
      const ids = idsOn(tree, head);
      const line = lineOf(parents, ids.at(-1));
      expect(ids).toEqual(line.filter((id) => ids.includes(id)));
      expect(ids).toEqual(expect.arrayContaining(line.filter((id) => withText.includes(id))));
    });
  });

  test('moving changes nothing but the head', () => {
    holds(situation, ({ tree, head, target }) => {
      const state = () => [{ ...head }, ...[...tree.turns.keys()].map((branch) => idsOn(tree, { branch }))];
      const before = state();
      moveHead(tree, head, headOn(target));
      expect(state()).toEqual(before);
    });
  });

  test('a head reopens as itself, as it must from a URL', () => {
    holds(situation, ({ tree, head }) => {
      expect(moveHead(tree, null, head)).toEqual(head);
    });
  });

  test('Forward visits each row of the branch in turn, and Back undoes it', () => {
    holds(situation, ({ tree, head }) => {
      const { stops } = placeOf(tree, head);
      let walker = step(tree, head, -stops.length);
      expect(step(tree, walker, -1)).toEqual(walker);
      for (const { depth } of stops.slice(1)) {
        const next = step(tree, walker, 1);
        expect(next).toEqual({ branch: head.branch, depth });
        expect(step(tree, next, -1)).toEqual(walker);
        walker = next;
      }
      expect(step(tree, walker, 1)).toEqual(walker);
    });
  });

  test('a message that is not listed opens the kept branch', () => {
    holds(published, fc.nat(40), ({ tree, ends }, depth) => {
      expect(idsOn(tree, moveHead(tree, null, { branch: 'unknown', depth })).at(-1)).toBe(ends.at(-1));
    });
  });

  test('the fork switches alone reach all published text', () => {
    holds(published, ({ tree, withText }) => {
      const start = moveHead(tree, null, headOn(tree.last));
      const heads = new Map([[start.branch, start]]);
      for (const head of heads.values()) {
        for (const sibling of placeOf(tree, head).stops.flatMap(({ siblings }) => siblings)) {
          const next = moveHead(tree, head, headOn(sibling));
          heads.set(next.branch, next);
        }
      }
      expect([...heads.values()].flatMap((head) => idsOn(tree, head))).toEqual(expect.arrayContaining(withText));
    });
  });

  test('the rows and gaps of a branch account for each of its messages', () => {
    holds(situation, ({ conversation, tree, parents, head }) => {
      const ids = idsOn(tree, head);
      const sizeOf = ({ kind, text }) => (kind === 'gap' ? Number.parseInt(text, 10) : Number(kind === 'message'));
      const rows = rowsOf(conversation, tree).filter(({ turn }) => ids.includes(turn.id));
      expect(rows.reduce((sum, row) => sum + sizeOf(row), 0)).toBe(lineOf(parents, ids.at(-1)).length);
    });
  });
});

test('a depth inside a gap rests on the row before it, and one before all rows on the first', () => {
  const { tree } = publish(chat('a b c d e f'), ['f'], ['b', 'e']);
  const depths = [0, 1, 4, 5, 99].map((depth) => moveHead(tree, null, { branch: 'b', depth }).depth);
  expect(depths).toEqual([2, 2, 2, 5, 5]);
});

test('the address of a left branch still opens it after that branch has grown', () => {
  const before = publish(chat('a b c d, a x y'), ['y'], ['c']);
  const after = publish(chat('a b c d e, a x y'), ['y'], ['c']);
  const head = moveHead(before.tree, null, { branch: 'd', depth: 3 });
  expect(placeOf(after.tree, moveHead(after.tree, null, head)).turn.id).toBe('c');
});

test('a fork that leads to no other text takes up no row', () => {
  const { conversation, tree } = publish(chat('a old, a b c d'), ['d'], ['d']);
  const rows = rowsOf(conversation, tree).filter(({ turn }) => turn.kept);
  expect(rows.map(({ text, turn }) => text ?? turn.id)).toEqual(['3 earlier messages left out', 'd']);
});
