import { describe, expect, it } from "vitest";
import { loops, structureControlFlow } from "../../src/index";
import { assertSameWalk, assertStructuredProgram } from "../support/assertions/structured-program";
import { createIndexedFixture } from "../support/cfg-fixture";
import { forRandomGraphs } from "../support/generators/arbitraries";

describe("structureControlFlow on random graphs", () => {
  it("has the graph's behaviour, and uses state only if the graph is irreducible", () => {
    forRandomGraphs(500, (graph, random) => {
      const { cfg } = createIndexedFixture(graph);
      const program = structureControlFlow(cfg);
      assertStructuredProgram(graph, program);
      assertSameWalk(graph, program.body, random);
      expect(program.usesState).toBe(!loops(cfg).isReducible);
    });
  });

  it("stays within maxDepth, and changes nothing if the nesting fits", () => {
    forRandomGraphs(500, (graph, random) => {
      const { cfg } = createIndexedFixture(graph);
      const unlimited = structureControlFlow(cfg, { maxDepth: Infinity });
      const maxDepth = 3 + random(Math.max(1, unlimited.depth - 2));
      const program = structureControlFlow(cfg, { maxDepth });
      assertStructuredProgram(graph, program);
      assertSameWalk(graph, program.body, random);
      expect(program.depth).toBeLessThanOrEqual(maxDepth);
      if (unlimited.depth <= maxDepth) expect(program.body).toEqual(unlimited.body);
    });
  });
});
