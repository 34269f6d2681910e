import { expect, test } from "vitest";
import { createSeededRandom, range } from "../support/generators/random";
import { sortNumbers } from "../support/reference-graph";
import { loadTestModule } from "./support";

const { wasm, readArray, writeArray } = await loadTestModule("debug");
const random = createSeededRandom(1);
const createKeys = (length: number) => range(length).map(() => random(20) - 10);

/** The parents of a random forest whose nodes are numbered in preorder. */
function createForest(nodeCount: number) {
  const path = [-1];
  return range(nodeCount).map((node) => {
    path.length = 1 + random(path.length);
    return path[path.push(node) - 2];
  });
}

const getAncestors = (parents: number[], node: number): number[] =>
  node === -1 ? [-1] : [node, ...getAncestors(parents, parents[node])];

test("sortRange sorts its range and nothing else", () => {
  for (const length of range(40)) {
    const keys = createKeys(length);
    const array = writeArray([99, ...keys, -99]);
    wasm.sortRange(array, 1, 1 + length);
    expect(readArray(array)).toEqual([99, ...sortNumbers(keys), -99]);
  }
});

test("popHeap returns the maximum between pushes", () => {
  const heap = wasm.allocateArray(201);
  let expected: number[] = [];
  for (const key of createKeys(200)) {
    wasm.pushHeap(heap, 1, expected.length, key);
    expected = sortNumbers([...expected, key]);
    if (random(3) === 0) expect(wasm.popHeap(heap, 1, expected.length)).toBe(expected.pop());
  }
});

test("filterBlocksByFlag and createRange list indices in ascending order", () => {
  const flags = writeArray([1, 0, 0, 1, 1]);
  expect(readArray(wasm.filterBlocksByFlag(flags, 1))).toEqual([0, 3, 4]);
  expect(readArray(wasm.filterBlocksByFlag(flags, 2))).toEqual([]);
  expect(readArray(wasm.createRange(3))).toEqual([0, 1, 2]);
});

test("findMinIndex equals a linear scan of every range, after updates", () => {
  for (const length of range(14).slice(1)) {
    const keys = createKeys(length);
    const tree = wasm.buildSegmentTree(writeArray(keys));
    for (const end of range(length + 1)) {
      const updatedIndex = random(length);
      wasm.setKey(tree, updatedIndex, (keys[updatedIndex] = random(20) - 10));
      for (const start of range(end + 1)) {
        const [minimum, bound] = [Math.min(...keys.slice(start, end)), random(20) - 10];
        const index = wasm.findMinIndex(tree, start, end, bound);
        if (minimum >= bound) expect(index).toBe(-1);
        else expect([start <= index && index < end, keys[index]]).toEqual([true, minimum]);
      }
    }
  }
});

test("findCommonAncestor gives the first common node of the two paths to the root", () => {
  for (const nodeCount of range(16)) {
    const parents = createForest(nodeCount);
    const array = writeArray(parents);
    for (const a of range(nodeCount)) {
      for (const b of range(a)) {
        const ancestorsOfB = getAncestors(parents, b);
        const expected = getAncestors(parents, a).find((node) => ancestorsOfB.includes(node));
        expect(wasm.findCommonAncestor(array, a, b)).toBe(expected);
      }
    }
  }
});

test("assignTreeIntervals gives each subtree the positions of its nodes in preorder", () => {
  for (const nodeCount of range(16)) {
    const [nodes, parents] = [range(nodeCount), createForest(nodeCount)];
    const widths = nodes.map(() => 1 + random(3));
    const sumWidths = (subset: number[]) => subset.reduce((sum, node) => sum + widths[node], 0);
    const [start, end, nodeByPosition] = [1, 1, 3].map((n) => wasm.allocateArray(n * nodeCount));
    const inputs = [nodes, parents, widths].map(writeArray);
    expect(wasm.assignTreeIntervals(...inputs, start, end, nodeByPosition)).toBe(sumWidths(nodes));

    for (const node of nodes) {
      const subtree = nodes.filter((other) => getAncestors(parents, other).includes(node));
      const position = sumWidths(range(node));
      expect(wasm.getElement(start, node)).toBe(position);
      expect(wasm.getElement(end, node)).toBe(position + sumWidths(subtree));
      expect(wasm.getElement(nodeByPosition, position)).toBe(node);
    }
  }
});
