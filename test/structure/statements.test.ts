import { describe, expect, test } from "vitest";
import { Cfg, structureControlFlow } from "../../src/index";
import { createRandomFixture, createIndexedFixture } from "../support/cfg-fixture";
import { forRandomGraphs } from "../support/generators/arbitraries";
import { range } from "../support/generators/random";
import {
  collectPositions,
  countStatements,
  getStatement,
} from "../support/oracles/structured-program";

/** One line of text: a number is a block's code, and `?(a | b)` is a branch with two arms. */
function formatBody(body) {
  const formatStatement = (statement) => {
    const { kind, label } = statement;
    if (kind === "code") return statement.block;
    if (kind === "setState") return `state=${statement.value}`;
    if (statement.body) return `${kind}${label}{${formatBody(statement.body)}}`;
    if (!statement.arms) return `${kind}${label}`;
    const arms = statement.arms.map((arm) => formatBody(arm.body) || "-").join(" | ");
    return `${kind === "branch" ? "?" : "dispatch"}(${arms})`;
  };
  return body.map(formatStatement).join(" ");
}

const formatGraph = (successors, options?) =>
  formatBody(structureControlFlow(Cfg.fromSuccessors(successors, options)).body);

describe("structureControlFlow writes", () => {
  test.each([
    ["a single block", [[]], "0"],
    ["only reachable blocks", [[2], [2], []], "0 2"],
    ["if and else without a label", [[1, 2], [3], [3], []], "0 ?(1 | 2) 3"],
    ["an early return without else", [[1, 2], [], [3], []], "0 ?(1 | -) 2 3"],
    ["a && b as nested branches", [[1, 3], [2, 3], [3], []], "0 ?(1 ?(2 | -) | -) 3"],
    ["a || b with one label", [[2, 1], [2, 3], [3], []], "block1{0 ?(- | 1 ?(- | break1)) 2} 3"],
    ["the exit of a while loop after it", [[1], [2, 3], [1], []], "0 loop1{1 ?(- | break1) 2} 3"],
    [
      "a guarded do-while without a block",
      [[1, 2], [1, 2], []],
      "0 ?(loop1{1 ?(- | break1)} | -) 2",
    ],
    ["an endless loop through the entry", [[1], [0]], "loop1{0 1}"],
    ["parallel edges as one arm", [[1, 2, 1], [3], [3], []], "0 ?(1 | 2) 3"],
    [
      "a search loop whose two exits share one break",
      [[1], [2, 3], [4, 1], [5], [5], []],
      "0 loop1{1 ?(- | 3 break1) 2 ?(4 break1 | -)} 5",
    ],
    [
      "a loop with two entries around a dispatch",
      [[1, 2], [2], [1, 3], []],
      "0 ?(state=0 | state=1) loop1{dispatch(1 | -) 2 ?(state=0 | break1)} 3",
    ],
  ])("%s", (_, successors, expected) => {
    expect(formatGraph(successors)).toBe(expected);
  });

  test("a shared handler after the blocks that it covers", () => {
    expect(formatGraph([[1], [3], [3], []], { handlers: [[2], [2], [], []] })).toBe(
      "block2{block1{0 ?(- | break1) 1 ?(break2 | -)} 2} 3",
    );
  });

  test("a long chain of guards with one label, and no state", () => {
    const successors = [...range(5000).map((block) => [block + 1, 5001]), [5001], []];
    const { body, depth, usesState } = structureControlFlow(Cfg.fromSuccessors(successors));
    expect([countStatements(body).block, usesState]).toEqual([1, false]);
    expect(depth).toBeLessThan(20);
  });

  test("a dispatch only for the part that exceeds maxDepth", () => {
    // Two diamonds in a row, a switch with 30 cases that fall through, and one more diamond.
    const cases = range(30).map((index) => 7 + index);
    const diamond = (first) => [[first + 1, first + 2], [first + 3], [first + 3]];
    const successors = [...diamond(0), ...diamond(3), cases, ...cases.map((block) => [block + 1])];
    successors.push(...diamond(37), []);
    const { body } = structureControlFlow(Cfg.fromSuccessors(successors), { maxDepth: 20 });
    expect(formatBody(body)).toMatch(
      /^0 \?\(1 \| 2\) 3 \?\(4 state=0 \| 5 state=0\) loop1\{dispatch/,
    );
    expect(formatBody(body)).toContain("37 ?(38 | 39) 40");
  });
});

test("statements have the user's own blocks", () => {
  const collectBlocks = ({ body }) =>
    collectPositions(body).flatMap(({ position }) => {
      const statement = getStatement(position);
      return "block" in statement ? [statement.block] : [];
    });
  forRandomGraphs(100, (graph, random) => {
    const { cfg, toIndices } = createRandomFixture(graph, random);
    const expected = collectBlocks(structureControlFlow(createIndexedFixture(graph).cfg));
    expect(toIndices(collectBlocks(structureControlFlow(cfg)))).toEqual(expected);
  });
});

test("toJSON copies the tree, and names object blocks by index and label", () => {
  const spin = { name: "spin" };
  const program = structureControlFlow(Cfg.from({ entry: spin, successors: () => [spin, spin] }));
  const branch = { kind: "branch", block: "#0 spin", arms: [{ edgeIndices: [0, 1], body: [] }] };
  expect(program.toJSON()).toEqual({
    body: [{ kind: "loop", label: 1, body: [{ kind: "code", block: "#0 spin" }, branch] }],
    depth: 2,
    usesState: false,
  });
  expect(program.body[0].body[0].block).toBe(spin);
});

test.each([
  [{ maxDepth: 2 }, RangeError, "got 2."],
  [{ maxDepth: 3.5 }, RangeError, "got 3.5."],
  [{ maxDepth: NaN }, RangeError, "got NaN."],
  [{ maxDepth: "10" }, TypeError, 'got "10".'],
  [{ maxDepth: null }, TypeError, "got null."],
])("throws for the options %o", (options, errorClass, ending) => {
  const call = () => structureControlFlow(Cfg.fromSuccessors([[]]), options);
  expect(call).toThrow(errorClass);
  expect(call).toThrow(`options.maxDepth must be an integer of at least 3, or Infinity, ${ending}`);
});

test("throws TypeError for an invalid cfg or options", () => {
  expect(() => structureControlFlow([[]])).toThrow(/^cfg must be a Cfg/);
  expect(() => structureControlFlow(Cfg.fromSuccessors([[]]), 10)).toThrow(
    new TypeError("options must be an object, got 10."),
  );
});
