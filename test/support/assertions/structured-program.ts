import { deepStrictEqual, ok, strictEqual } from "node:assert";
import type { Statement, StructuredControlFlow } from "blockflow";
import type { Random } from "../generators/arbitraries";
import { range } from "../generators/random";
import { createRandomWalk } from "../oracles/random-walk";
import {
  collectPositions,
  followEdge,
  getChildLists,
  getNextPosition,
  getStatement,
  runToCode,
  type Position,
} from "../oracles/structured-program";
import { getTargetLists, sortNumbers, type ReferenceGraph } from "../reference-graph";

type Program = Pick<StructuredControlFlow, "body" | "depth" | "usesState">;

function getBlock(position: Position | undefined): number | undefined {
  const statement = position && getStatement(position);
  return statement?.kind === "code" ? statement.block : undefined;
}

/** Asserts all that the manual promises of `program`, including the meaning of every single edge. */
export function assertStructuredProgram(graph: ReferenceGraph, program: Program): void {
  const targetLists = getTargetLists(graph);
  const positions = collectPositions(program.body);
  const codeBlocks: number[] = [];
  const labels: number[] = [];
  const blockLabels: number[] = [];
  const usedLabels = new Set<number>();
  let maxDepth = 0;
  let usesState = false;

  strictEqual(getBlock(runToCode({ body: program.body, index: 0 })), graph.entry, "entry");
  for (const { position, depth } of positions) {
    const statement = getStatement(position)!;
    if (getChildLists(statement).length > 0) maxDepth = Math.max(maxDepth, depth + 1);
    switch (statement.kind) {
      case "code":
        codeBlocks.push(statement.block);
        assertEdges(graph, targetLists[statement.block], position, statement.block);
        break;
      case "branch":
        deepStrictEqual(position.body[position.index - 1], {
          kind: "code",
          block: statement.block,
        });
        break;
      case "block":
      case "loop":
        ok(statement.body.length > 0, `${statement.kind} ${statement.label} is empty`);
        labels.push(statement.label);
        if (statement.kind === "block") blockLabels.push(statement.label);
        break;
      case "break":
      case "continue":
        usedLabels.add(statement.label);
        assertJumpIsNeeded(position);
        break;
      default:
        usesState = true;
    }
  }

  const reachable = new Set([graph.entry]);
  for (const block of reachable) for (const target of targetLists[block]) reachable.add(target);
  deepStrictEqual(sortNumbers(codeBlocks), sortNumbers(reachable));
  strictEqual(new Set(labels).size, labels.length, "labels must be distinct");
  deepStrictEqual(
    blockLabels.filter((label) => !usedLabels.has(label)),
    [],
    "unused labels",
  );
  deepStrictEqual([program.depth, program.usesState], [maxDepth, usesState]);
}

function assertEdges(
  graph: ReferenceGraph,
  targets: number[],
  position: Position,
  block: number,
): void {
  const successorCount = graph.successors[block].length;
  const next = getStatement(getNextPosition(position));
  const needsBranch = targets.length > 1 || targets.length > successorCount;
  strictEqual(next?.kind === "branch", needsBranch, `branch of block ${block}`);
  if (next?.kind !== "branch") {
    if (targets.length > 0) strictEqual(getBlock(followEdge(position, 0)), targets[0]);
    return;
  }

  const indicesByArm = new Map<string, number[]>();
  for (const index of range(targets.length)) {
    const key = `${index < successorCount} ${targets[index]}`;
    if (!indicesByArm.has(key)) indicesByArm.set(key, []);
    indicesByArm.get(key)!.push(index);
  }
  deepStrictEqual(
    next.arms.map((arm) => arm.edgeIndices),
    [...indicesByArm.values()],
  );
  for (const { edgeIndices, body } of next.arms) {
    const target = runToCode({ body, index: 0, owner: getNextPosition(position) });
    strictEqual(getBlock(target), targets[edgeIndices[0]], `edge ${edgeIndices[0]} of ${block}`);
  }
}

function assertJumpIsNeeded(position: Position): void {
  const { body, index } = position;
  strictEqual(index, body.length - 1, "a jump must end its list");
  const previous: Statement | undefined = body[index - 1];
  const state = previous?.kind === "setState" ? previous.value : undefined;
  const [target, fallthrough] = [position, getNextPosition(position)].map((start) =>
    getBlock(runToCode(start, state)),
  );
  ok(target !== fallthrough, `a jump leads to block ${target}, which follows anyway`);
}

/** Asserts that the interpreted `body` visits the same blocks as `graph` under random decisions. */
export function assertSameWalk(graph: ReferenceGraph, body: Statement[], random: Random): void {
  const { blocks, edgeIndices } = createRandomWalk(graph, random);
  let position = runToCode({ body, index: 0 });
  const visited = [getBlock(position)];
  for (const edgeIndex of edgeIndices.slice(0, blocks.length - 1)) {
    position = followEdge(position!, edgeIndex);
    visited.push(getBlock(position));
  }
  deepStrictEqual(visited, blocks);
}
