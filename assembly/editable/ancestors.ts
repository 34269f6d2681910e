// Ancestor queries on a dominator tree that changes. All blocks here are reachable.
//
// A short climb follows `idom`. A long one follows jump pointers, as in a skip list: each block has
// a pseudorandom rank, and should point to its nearest ancestor of at least that rank. No edit
// maintains them. A pointer is valid while its target's version is unchanged, and each climb
// repairs the pointers of the blocks that it visits, so that the next takes O(log² blocks) steps.

import { hashIndex } from "../collections/hash";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { EditableGraph } from "./editable-graph";

/** The number of steps that a climb takes before it uses jump pointers. */
const MAX_PARENT_STEPS = 8;
const RANK_COUNT = 30;

/** Whether `dominator` is `block` or one of its ancestors. */
export function dominates(graph: EditableGraph, dominator: i32, block: i32): bool {
  const level = graph.getLevel(dominator);
  if (graph.getLevel(block) <= level) return block == dominator;
  return graph.getIdom(inline.always(climbToLevel(graph, block, level))) == dominator;
}

/**
 * The last block on the path from `block` to the entry whose level exceeds `level`, as that of
 * `block` must. For the level of an ancestor, it is the child of that ancestor above `block`.
 */
export function climbToLevel(graph: EditableGraph, block: i32, level: i64): i32 {
  for (let step = 0; step < MAX_PARENT_STEPS; step++) {
    const parent = graph.getIdom(block);
    if (graph.getLevel(parent) <= level) return block;
    block = parent;
  }
  return jumpToLevel(graph, block, level);
}

export function findNearestCommonAncestor(graph: EditableGraph, a: i32, b: i32): i32 {
  for (let step = 0; step < 2 * MAX_PARENT_STEPS; step++) {
    if (a == b) return a;
    if (graph.getLevel(a) > graph.getLevel(b)) a = graph.getIdom(a);
    else b = graph.getIdom(b);
  }
  return graph.getLevel(a) < graph.getLevel(b)
    ? jumpToCommonAncestor(graph, a, b)
    : jumpToCommonAncestor(graph, b, a);
}

function jumpToLevel(graph: EditableGraph, block: i32, level: i64): i32 {
  const top = scratch.getTop();
  const blockByRank = scratch.allocateArray(RANK_COUNT);
  graph.charge(MAX_PARENT_STEPS);
  for (let pendingRanks = 0; graph.getLevel(graph.getIdom(block)) > level;) {
    const jump = getJump(graph, block);
    block = graph.getLevel(jump) > level ? jump : graph.getIdom(block);
    pendingRanks = repairJumps(graph, blockByRank, pendingRanks, block);
  }
  scratch.release(top);
  return block;
}

/** Climbs from `a`, and takes each jump whose target is not an ancestor of `b`. */
function jumpToCommonAncestor(graph: EditableGraph, a: i32, b: i32): i32 {
  const top = scratch.getTop();
  const blockByRank = scratch.allocateArray(RANK_COUNT);
  graph.charge(2 * MAX_PARENT_STEPS);
  // The greatest level at which the two paths are known to have joined.
  let commonLevel: i64 = 0;
  let pendingRanks = 0;
  while ((b = findAncestorAtLevel(graph, b, graph.getLevel(a))) != a) {
    const jump = getJump(graph, a);
    const jumpLevel = graph.getLevel(jump);
    a = graph.getIdom(a);
    if (jump != a && jumpLevel > commonLevel) {
      const ancestorOfB = findAncestorAtLevel(graph, b, jumpLevel);
      if (ancestorOfB == jump) {
        commonLevel = jumpLevel;
      } else {
        a = jump;
        b = ancestorOfB;
      }
    }
    pendingRanks = repairJumps(graph, blockByRank, pendingRanks, a);
  }
  scratch.release(top);
  return a;
}

/** The first block on the path from `block` to the entry whose level is at most `level`. */
function findAncestorAtLevel(graph: EditableGraph, block: i32, level: i64): i32 {
  return graph.getLevel(block) <= level ? block : graph.getIdom(climbToLevel(graph, block, level));
}

/** The target of the block's jump pointer if that is valid, and otherwise its parent. */
function getJump(graph: EditableGraph, block: i32): i32 {
  const node = graph.getBlock(block);
  const isValid = node.jump != NONE && graph.getBlock(node.jump).version == node.jumpVersion;
  return isValid ? node.jump : node.idom;
}

/**
 * Records that a climb has reached `block`. Bit `r` of `pendingRanks` says that the climb visited
 * `blockByRank[r]`, and no block of rank `r` or more after it. Returns the new `pendingRanks`.
 */
function repairJumps(
  graph: EditableGraph,
  blockByRank: IntArray,
  pendingRanks: i32,
  block: i32,
): i32 {
  const rank = <i32>ctz(hashIndex(block) | (1 << (RANK_COUNT - 1)));
  const resolvedRanks = pendingRanks & ((2 << rank) - 1);
  for (let ranks = resolvedRanks; ranks; ranks &= ranks - 1) {
    const descendant = graph.getBlock(blockByRank[ctz(ranks)]);
    descendant.jump = block;
    descendant.jumpVersion = graph.getBlock(block).version;
  }
  blockByRank[rank] = block;
  graph.charge(2);
  return (pendingRanks ^ resolvedRanks) | (1 << rank);
}
