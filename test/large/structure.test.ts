import { expect, test } from "vitest";
import { Cfg, structureControlFlow } from "../../src/index";
import { assertJavaScriptWalks } from "../support/assertions/emitted-program";
import { assertStructuredProgram } from "../support/assertions/structured-program";
import { createIndexedFixture } from "../support/cfg-fixture";
import { adversarialGraphs } from "../support/generators/adversarial-graphs";
import { nestedGraphs } from "../support/generators/nested-graphs";
import { createSeededRandom, range } from "../support/generators/random";
import { createRandomWalk } from "../support/oracles/random-walk";
import { createReferenceGraph } from "../support/reference-graph";

const BLOCK_COUNT = 20_000;
/** A few lines, each indented by at most 64 spaces. */
const MAX_CHARACTERS_PER_EDGE = 600;

const shapes = [
  ...adversarialGraphs.map((shape) => ({
    ...shape,
    build: (blockCount) => createReferenceGraph(shape.build(blockCount).successors),
  })),
  ...nestedGraphs,
];

test.each(shapes)(
  "a $name of 20,000 blocks gives JavaScript of linear size that runs (reversed: $reversed)",
  ({ build }) => {
    const graph = build(BLOCK_COUNT);
    const random = createSeededRandom(1);
    const walks = range(4).map(() => createRandomWalk(graph, random, 2000));
    const length = assertJavaScriptWalks(graph, walks);
    const edgeCount = [...graph.successors, ...graph.handlers].reduce(
      (sum, targets) => sum + targets.length,
      0,
    );
    expect(length / edgeCount).toBeLessThan(MAX_CHARACTERS_PER_EDGE);
  },
);

test.each(shapes)(
  "every edge of a $name leads to its target, within maxDepth (reversed: $reversed)",
  ({ build }) => {
    const graph = build(200);
    for (const maxDepth of [3, 24, Infinity]) {
      const program = structureControlFlow(createIndexedFixture(graph).cfg, { maxDepth });
      assertStructuredProgram(graph, program);
      expect(program.depth).toBeLessThanOrEqual(maxDepth);
    }
  },
);

test("200,000 blocks of nested loops overflow no stack, even in toJSON", () => {
  const { build } = adversarialGraphs.find(({ name }) => name === "deep nest");
  const cfg = Cfg.fromSuccessors(build(200_000).successors);
  const { depth, usesState } = structureControlFlow(cfg, { maxDepth: Infinity }).toJSON();
  // One loop for each block but the last, which has a branch.
  expect([depth, usesState]).toEqual([200_000, false]);
});
