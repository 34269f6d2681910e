import { describe, expect, test } from "vitest";
import { Cfg, findReachable, findShortestPath, loops } from "../../src/index";
import { stronglyConnectedComponents } from "../../src/index";
import { forRandomFixtures } from "../support/cfg-fixture";
import { range } from "../support/generators/random";
import { getBlocks, getEdges, getTargetLists } from "../support/reference-graph";
import { sortNumbers, transposeLists } from "../support/reference-graph";

/** The first path that a breadth-first search finds to each block, in the order found. */
function findNaivePaths(targetLists, roots, avoided = []) {
  const pathByBlock = new Map();
  const visit = (block, prefix) => {
    if (pathByBlock.has(block) || avoided.includes(block)) return;
    pathByBlock.set(block, [...prefix, block]);
  };
  for (const root of roots) visit(root, []);
  for (const [block, path] of pathByBlock) for (const to of targetLists[block]) visit(to, path);
  return pathByBlock;
}

const drawBlocks = (graph, random) => range(random(4)).map(() => random(graph.successors.length));

test("findReachable is a breadth-first search in either direction", () => {
  forRandomFixtures(400, ({ cfg, graph, toBlocks, toIndices }, random) => {
    const [roots, avoided] = [drawBlocks(graph, random), drawBlocks(graph, random)];
    const forward = getTargetLists(graph);
    expect(toIndices(findReachable(cfg, new Set(toBlocks(roots))))).toEqual([
      ...findNaivePaths(forward, roots).keys(),
    ]);
    for (const [direction, lists] of Object.entries({
      forward,
      backward: transposeLists(forward),
    })) {
      const blocks = findReachable(cfg, toBlocks(roots), { direction, avoid: toBlocks(avoided) });
      expect(toIndices(blocks)).toEqual([...findNaivePaths(lists, roots, avoided).keys()]);
    }
  });
});

test("findShortestPath gives the first shortest path that avoids the given blocks", () => {
  forRandomFixtures(300, ({ cfg, graph, blocks, toBlocks, toIndices }, random) => {
    const from = random(blocks.length);
    const avoided = random(2) ? drawBlocks(graph, random) : undefined;
    const options = avoided && { avoid: toBlocks(avoided) };
    const expected = findNaivePaths(getTargetLists(graph), [from], avoided);
    const paths = blocks.map((to) => findShortestPath(cfg, blocks[from], to, options));
    expect(paths.map((path) => path && toIndices(path))).toEqual(
      getBlocks(graph).map((to) => expected.get(to)),
    );
  });
});

describe("components", () => {
  test("findCycle gives a shortest cycle that starts at the block", () => {
    forRandomFixtures(200, ({ cfg, graph, blocks, toIndices }) => {
      const components = stronglyConnectedComponents(cfg);
      const lists = getTargetLists(graph);
      for (const block of getBlocks(graph)) {
        const paths = [...findNaivePaths(lists, [block]).values()];
        const cycle = components.findCycle(blocks[block]);
        expect(cycle && toIndices(cycle)).toEqual(
          paths.find((path) => lists[path.at(-1)].includes(block)),
        );
      }
    });
  });

  test("getSuccessors lists each other adjacent component once, in ascending order", () => {
    forRandomFixtures(200, ({ cfg, graph, blocks }) => {
      const components = stronglyConnectedComponents(cfg);
      const expected = range(components.count).map(() => new Set());
      for (const { from, to } of getEdges(graph)) {
        const [source, target] = [from, to].map((block) => components.componentOf(blocks[block]));
        if (source !== target) expected[source].add(target);
      }
      expect(expected.map((_, component) => components.getSuccessors(component))).toEqual(
        expected.map(sortNumbers),
      );
    });
  });
});

test("a loop contains exactly its blocks", () => {
  forRandomFixtures(200, ({ cfg, blocks }) => {
    for (const loop of loops(cfg).all) {
      expect(blocks.map((block) => loop.contains(block))).toEqual(
        blocks.map((block) => loop.blocks.includes(block)),
      );
    }
  });
});

const cfg = Cfg.fromSuccessors([[1], [0]]);
const createRangeError = (name) => new RangeError(`${name} must be an integer from 0 to 1, got 7.`);

test.each([
  [() => findReachable(cfg, [0, 7]), createRangeError("roots[1]")],
  [() => findReachable(cfg, [0], { avoid: [7] }), createRangeError("avoid[0]")],
  [() => findShortestPath(cfg, 0, 7), createRangeError("to")],
  [() => stronglyConnectedComponents(cfg).findCycle(7), createRangeError("block")],
  [() => loops(cfg).all[0].contains(7), createRangeError("block")],
  [
    () => findReachable(cfg, 0),
    new TypeError("roots must be an array or another iterable, got 0."),
  ],
  [
    () => findReachable(cfg, [0], { direction: "up" }),
    new TypeError('direction must be "forward" or "backward", got "up".'),
  ],
])("a wrong argument throws (%#)", (call, error) => expect(call).toThrow(error));
