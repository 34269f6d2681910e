// Deep trees with long edges, which small random graphs seldom have. They exercise the dominator
// kernel's long ancestor walks, through each of its three callers.
import { describe, test } from "vitest";
import { assertDominators, assertPostDominators } from "../support/assertions/analyses";
import { assertIrreducibleBlocks, DeletionModel } from "../support/assertions/deletion";
import { createReferenceGraph, transposeLists } from "../support/reference-graph";
import { range, createSeededRandom } from "../support/generators/random";
import { adversarialGraphs } from "../support/generators/adversarial-graphs";
import { createIndexedFixture } from "../support/cfg-fixture";

const families = adversarialGraphs.filter(({ name }) =>
  ["comb", "zigzag", "deep nest"].includes(name),
);

describe.each(families)("a $name (reversed: $reversed)", (family) => {
  describe.each([1, 8])("with %i more edges and an unreachable block", (extraCount) => {
    const random = createSeededRandom(extraCount + Number(family.reversed));
    const { successors } = family.build(200);
    const { length } = successors;
    for (let extra = 0; extra < extraCount; extra++)
      successors[random(length)].push(random(length));
    successors.push([random(length)]);

    test("matches the dominator oracle", () => {
      assertDominators(createIndexedFixture(createReferenceGraph(successors)), random);
    });

    test("matches the post-dominator oracle when reversed", () => {
      // Block 0 has to be an exit, so its reversed incoming edges become handler edges.
      const [entryPredecessors, ...otherPredecessors] = transposeLists(successors);
      const handlers = [entryPredecessors, ...otherPredecessors.map(() => [])];
      assertPostDominators(
        createIndexedFixture(
          createReferenceGraph([[], ...otherPredecessors], handlers, length - 1),
        ),
        random,
      );
    });

    test("keeps reachability and irreducibility exact", () => {
      const model = new DeletionModel(createIndexedFixture(createReferenceGraph(successors)));
      assertIrreducibleBlocks(model.fixture, model.live, model.current);
      range(20).forEach(() => model.applyRandomDeletion(random));
      assertIrreducibleBlocks(model.fixture, model.live, model.current);
    });
  });
});
