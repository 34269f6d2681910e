import { expect, test } from "vitest";
import { loops, structureControlFlow } from "../../src/index";
import { assertSameWalk, assertStructuredProgram } from "../support/assertions/structured-program";
import { createIndexedFixture } from "../support/cfg-fixture";
import { loadCorpus } from "../support/corpus";
import { createSeededRandom } from "../support/generators/random";
import { createReferenceGraph } from "../support/reference-graph";

test.each(["llvm", "julia", "cpython", "javascript"])(
  "the structured form of every %s graph has that graph's behaviour",
  (corpusName) => {
    const random = createSeededRandom(1);
    for (const { name, successors, handlers } of loadCorpus(corpusName)) {
      const graph = createReferenceGraph(successors, handlers);
      const { cfg } = createIndexedFixture(graph);
      const program = structureControlFlow(cfg);
      try {
        assertStructuredProgram(graph, program);
        assertSameWalk(graph, program.body, random);
        expect(program.usesState).toBe(!loops(cfg).isReducible);
      } catch (cause) {
        throw new Error(`The structured form of ${name} is wrong.`, { cause });
      }
    }
  },
);
