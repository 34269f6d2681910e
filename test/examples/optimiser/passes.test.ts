import { EditableCfg } from "blockflow";
import { expect, test } from "vitest";
import type { Graph, Remarks } from "../../../examples/optimiser/graph";
import { mergeStraightLineBlocks } from "../../../examples/optimiser/passes/block-merging";
import { propagateConstants } from "../../../examples/optimiser/passes/constants";
import { propagateCopies } from "../../../examples/optimiser/passes/copies";
import { removeDeadValues } from "../../../examples/optimiser/passes/dead-values";
import { bypassEmptyBlocks } from "../../../examples/optimiser/passes/empty-blocks";
import { threadJumps } from "../../../examples/optimiser/passes/jump-threading";
import { hoistLoopInvariants } from "../../../examples/optimiser/passes/loop-invariants";
import { addPreheaders } from "../../../examples/optimiser/passes/preheaders";
import { convertToSsa } from "../../../examples/optimiser/passes/ssa";
import { parseProgram } from "../../../examples/optimiser/parser";
import { formatProgram } from "../../../examples/optimiser/printer";
import { assertValidSsa } from "./verifier";

/** Each item of `blocks` and of the result is one block: `label: statement; statement`. */
function runPasses(blocks: string[], ...passes: ((graph: Graph) => Remarks)[]) {
  const graph = EditableCfg.from(parseProgram(blocks.join("\n").replace(/(:)|;/g, "$1\n")));
  for (const runPass of [convertToSsa, ...passes]) Array.from(runPass(graph));
  assertValidSsa(graph.toCfg());
  const text = formatProgram(graph.toCfg());
  return text.replaceAll(":\n  ", ": ").replaceAll("\n  ", "; ").split("\n");
}

test("SSA construction places a phi only for a live variable", () => {
  const blocks = ["c = input; if c then a else b", "a: x = 1; t = 2", "b: print x"];
  expect(runPasses(blocks)).toContain("b: x.2 = phi((start): 0, a: x.1); print x.2; return");
});

test("constant propagation ignores an edge that only a different value would enable", () => {
  const blocks = [
    "x = 1",
    "loop: if x then next else change",
    "change: x = input",
    "next: c = input; if c then loop else end",
    "end: print x",
  ];
  expect(runPasses(blocks, propagateConstants)).toEqual([
    "(start): goto loop",
    "loop: goto next",
    "next: c.1 = input; if c.1 then loop else end",
    "end: print 1; return",
  ]);
});

test("constant propagation removes a dead loop with two entries", () => {
  const blocks = [
    "if 0 then fork else end",
    "fork: c = input; if c then a else b",
    "a: x = input",
    "b: if x then a else end",
    "end: print x",
  ];
  expect(runPasses(blocks, propagateConstants)).toEqual([
    "(start): goto end",
    "end: print 0; return",
  ]);
});

test("copy propagation removes a phi that a copy around a loop makes redundant", () => {
  const blocks = ["x = input", "loop: y = x; x = y; print x; goto loop"];
  expect(runPasses(blocks, propagateCopies)).toContain("loop: print x.1; goto loop");
});

test("jump threading duplicates a block for a constant phi operand, and restores SSA form", () => {
  const blocks = [
    "c = input; if c then a else join",
    "a: c = 1",
    "join: y = input; d = c + 1; if d then yes else no",
    "yes: print y",
    "no:",
  ];
  const result = runPasses(blocks, propagateConstants, threadJumps);
  expect(result).toContain("a: goto join.a");
  expect(result).toContainEqual(expect.stringMatching(/^join\.a: .* = input; .*; goto yes$/));
  expect(result).toContainEqual(expect.stringMatching(/^yes: y\S+ = phi\(join: y\S+, join\.a: y/));
});

test("jump threading follows a dominating branch on the same condition", () => {
  const blocks = [
    "c = input; if c then a else join",
    "a: d = input; if d then b else merge",
    "b: print 1",
    "merge: print 2",
    "join: print 3; if c then yes else no",
    "yes: print 4",
    "no:",
  ];
  expect(runPasses(blocks, threadJumps).filter((block) => block.startsWith("join"))).toEqual([
    "join.(start): print 3; goto no",
    "join.merge: print 3; goto yes",
  ]);
});

test("jump threading does not duplicate a loop header", () => {
  const blocks = ["loop: if x then end else body", "body: x = input; goto loop", "end:"];
  expect(runPasses(blocks, threadJumps)).toEqual(runPasses(blocks));
});

test("a preheader merges the values from outside the loop", () => {
  const blocks = ["c = input; if c then a else loop", "a: x = input", "loop: x = x + 1; goto loop"];
  expect(runPasses(blocks, addPreheaders).slice(2)).toEqual([
    "loop: x.2 = phi(loop: x.3, loop.preheader: x.2.0); x.3 = x.2 + 1; goto loop",
    "loop.preheader: x.2.0 = phi((start): 0, a: x.1); goto loop",
  ]);
});

test("an invariant leaves as many loops as its operands allow", () => {
  const blocks = [
    "n = input",
    "outer: i = input",
    "inner: a = n * n; b = a + 1; c = b + i; j = input; d = c + j; if d then inner else outer",
  ];
  expect(runPasses(blocks, addPreheaders, hoistLoopInvariants)).toEqual([
    "(start): n.1 = input; a.1 = n.1 * n.1; b.1 = a.1 + 1; goto outer",
    "outer: i.1 = input; c.1 = b.1 + i.1; goto inner",
    "inner: j.1 = input; d.1 = c.1 + j.1; if d.1 then inner else outer",
  ]);
});

test("nothing is hoisted from a loop with two entries", () => {
  const blocks = ["n = input; if n then a else b", "a: x = n * n; print x", "b: goto a"];
  expect(runPasses(blocks, addPreheaders, hoistLoopInvariants)).toEqual(runPasses(blocks));
});

test("a dead cycle of values is removed, and an unused input is kept", () => {
  const blocks = ["loop: i = i + 1; x = input; goto loop"];
  expect(runPasses(blocks, removeDeadValues)).toContain("loop: x.1 = input; goto loop");
});

test("straight-line blocks merge", () => {
  const blocks = ["print 1", "a: print 2", "b: print 3"];
  expect(runPasses(blocks, mergeStraightLineBlocks)).toEqual([
    "(start): print 1; print 2; print 3; return",
  ]);
});

test("of two empty arms, the one that a phi needs remains", () => {
  const blocks = [
    "c = input; if c then a else b",
    "a: x = 1; goto end",
    "b: x = 2",
    "end: print x",
  ];
  expect(runPasses(blocks, propagateConstants, bypassEmptyBlocks)).toEqual([
    "(start): c.1 = input; if c.1 then a else end",
    "a: goto end",
    "end: x.3 = phi(a: 1, (start): 2); print x.3; return",
  ]);
});
