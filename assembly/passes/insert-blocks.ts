// Passes that put a new block on some edges. New blocks are numbered after the old ones.

import { CsrGraph } from "../graph/csr-graph";
import { appendBlocks } from "../graph/extend";
import { InsertionField, NONE } from "../layout";
import { computeLoopForest } from "../loops/forest";
import { buildLoopMembership } from "../loops/membership";
import { computeSingleEntryFlags } from "../loops/single-entry";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { writeMovedEdge } from "./moved-edges";

/** See `InsertionField`. */
@unmanaged
export class InsertionResult extends PackedRecord {}

/**
 * Gives a block of its own to each successor edge from a block with several edges to a block with
 * several incoming ones. The start of the function counts as an edge. O(blocks + edges).
 */
export function splitCriticalEdges(graph: CsrGraph): InsertionResult {
  const blockCount = graph.blockCount;
  const inDegree = scratch.allocateZeroed(blockCount);
  inDegree[graph.entry] = 1;
  const targets = scratch.copyArray(graph.targets);
  for (let edge = 0; edge < targets.length; edge++) inDegree[targets[edge]] += 1;

  const newTargets = scratch.allocateArray(targets.length);
  let newBlockCount = 0;
  for (let block = 0; block < blockCount; block++) {
    if (graph.getOutDegree(block) < 2) continue;
    for (let edge = graph.getFirstEdge(block); edge < graph.getFirstHandler(block); edge++) {
      if (inDegree[targets[edge]] < 2) continue;
      newTargets[newBlockCount] = targets[edge];
      targets[edge] = blockCount + newBlockCount++;
    }
  }
  return buildInsertionResult(graph, targets, newTargets.truncate(newBlockCount), graph.entry);
}

/**
 * Gives a preheader to each loop with one entry that lacks one: a block whose only edge is a
 * successor edge to the header, and the only edge to it from outside the loop. Near-linear time.
 */
export function insertPreheaders(graph: CsrGraph): InsertionResult {
  const blockCount = graph.blockCount;
  const forest = computeLoopForest(graph);
  const membership = buildLoopMembership(forest);
  const hasSingleEntry = computeSingleEntryFlags(graph, forest, membership);
  const loopByBlock = forest.loopByBlock;
  const header = forest.header;
  const targets = scratch.copyArray(graph.targets);

  // By edge: the single-entry loop whose header it enters from outside, or `NONE`.
  const enteredLoopByEdge = scratch.allocateFilled(targets.length, NONE);
  // By loop: the number of those edges, where one that cannot be a preheader's counts twice.
  const entryWeight = scratch.allocateZeroed(header.length);
  for (let block = 0; block < blockCount; block++) {
    const isJump = graph.getOutDegree(block) == 1 && graph.getSuccessorCount(block) == 1;
    for (let edge = graph.getFirstEdge(block); edge < graph.getEndEdge(block); edge++) {
      const loop = loopByBlock[targets[edge]];
      if (loop < 0 || header[loop] != targets[edge] || !hasSingleEntry[loop]) continue;
      if (membership.encloses(loop, loopByBlock[block])) continue;
      enteredLoopByEdge[edge] = loop;
      entryWeight[loop] += isJump ? 1 : 2;
    }
  }

  const preheaderByLoop = scratch.allocateFilled(header.length, NONE);
  const newTargets = scratch.allocateArray(header.length);
  let newBlockCount = 0;
  let entry = graph.entry;
  for (let loop = 0; loop < header.length; loop++) {
    const isEntry = header[loop] == graph.entry;
    if (!isEntry && entryWeight[loop] < 2) continue;
    preheaderByLoop[loop] = blockCount + newBlockCount;
    newTargets[newBlockCount++] = header[loop];
    if (isEntry) entry = preheaderByLoop[loop];
  }
  for (let edge = 0; edge < targets.length; edge++) {
    const loop = enteredLoopByEdge[edge];
    if (loop != NONE && preheaderByLoop[loop] != NONE) targets[edge] = preheaderByLoop[loop];
  }
  return buildInsertionResult(graph, targets, newTargets.truncate(newBlockCount), entry);
}

/** `targets` has the new target of each old edge, and `newTargets` that of each new block. */
function buildInsertionResult(
  graph: CsrGraph,
  targets: IntArray,
  newTargets: IntArray,
  entry: i32,
): InsertionResult {
  const result = scratch.allocateRecord<InsertionResult>(InsertionField.Count);
  result.attach(InsertionField.Successors, scratch.copyArray(newTargets));
  const newGraph = appendBlocks(graph, newTargets.length, 1, newTargets, entry);
  result.attach(InsertionField.Graph, newGraph);
  const moves = scratch.allocateArray(4 * targets.length);
  let movesLength = 0;
  for (let block = 0; block < graph.blockCount; block++) {
    for (let edge = graph.getFirstEdge(block); edge < graph.getEndEdge(block); edge++) {
      if (targets[edge] == graph.targets[edge]) continue;
      newGraph.targets[edge] = targets[edge];
      movesLength = writeMovedEdge(graph, block, edge, targets[edge], moves, movesLength);
    }
  }
  result.attach(InsertionField.MovedEdges, moves.truncate(movesLength));
  return result;
}
