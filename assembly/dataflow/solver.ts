// The bit-vector solver behind liveness, phi placement and gen/kill problems.
//
// It solves one strip of 128 facts at a time, and visits only the nodes where that strip is not
// empty. A node's sets only grow, so it is visited at most 129 times for each strip, whatever the
// graph. Its meet is union; intersection.ts reduces the other meet to that.

import { Worklist } from "../collections/worklist";
import { FactSet, NONE, ProblemFlag, STRIP_SHIFT } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { VectorArray } from "../memory/vector-array";
import { FlowGraph, getLinkTarget, isHandlerLink } from "./flow-graph";

/** A node's output, after its transfer, starts as its gen set and grows in the same vector. */
export const OUTPUT_SET = FactSet.Gen;

/** The index of one of a node's vectors in `BitVectorSolver.sets`. */
export function getSetIndex(node: i32, set: i32): i32 {
  return node * FactSet.Count + set;
}

/** A problem without facts has one empty strip. */
export function getStripCount(factCount: i32): i32 {
  return (max(factCount - 1, 0) >> STRIP_SHIFT) + 1;
}

@unmanaged
export class BitVectorSolver {
  flow: FlowGraph;
  stripCount: i32;
  /** The solution of the current strip. It is empty at every node that has not been visited. */
  sets: VectorArray;
  /** The first `visitedCount` elements are the nodes that the current strip has visited. */
  visitedNodes: IntArray;
  visitedCount: i32;
  /** By node: 1 if the current strip has visited it. */
  visitedFlags: IntArray;
  /** A combination of `ProblemFlag`s. */
  flags: i32;
  worklist: Worklist;
  /** The problem: see `FactSet`. The pairs of each strip are a linked list. */
  private pairs: IntArray;
  private firstPairByStrip: IntArray;
  private nextPair: IntArray;

  /** O(nodes + pairs + strips). */
  static create(flow: FlowGraph, pairs: IntArray, factCount: i32, flags: i32): BitVectorSolver {
    const nodeCount = flow.nodeCount;
    const solver = scratch.allocateObject<BitVectorSolver>();
    solver.flow = flow;
    solver.stripCount = getStripCount(factCount);
    solver.sets = VectorArray.allocateZeroed(nodeCount * FactSet.Count);
    solver.visitedNodes = scratch.allocateArray(nodeCount + 1);
    solver.visitedCount = 0;
    solver.visitedFlags = scratch.allocateZeroed(nodeCount);
    solver.flags = flags;
    solver.pairs = pairs;
    solver.worklist = Worklist.allocate(nodeCount);
    solver.groupPairsByStrip();
    return solver;
  }

  /** Replaces the current strip. O(the strip's pairs + visited nodes and their edges). */
  solveStrip(strip: i32): void {
    this.clearStrip();
    this.loadStrip(strip);
    this.propagateFacts();
  }

  private groupPairsByStrip(): void {
    const pairs = this.pairs;
    const firstPairByStrip = scratch.allocateFilled(this.stripCount, NONE);
    const nextPair = scratch.allocateArray(pairs.length >> 1);
    for (let pair = 0, pairCount = nextPair.length; pair < pairCount; pair++) {
      const strip = pairs[2 * pair + 1] >> STRIP_SHIFT;
      nextPair[pair] = firstPairByStrip[strip];
      firstPairByStrip[strip] = pair;
    }
    this.firstPairByStrip = firstPairByStrip;
    this.nextPair = nextPair;
  }

  clearStrip(): void {
    this.clearSets();
    for (let index = 0; index < this.visitedCount; index++) {
      this.visitedFlags[this.visitedNodes[index]] = 0;
    }
    this.visitedCount = 0;
  }

  /** Empties all sets. The visited nodes stay marked. */
  clearSets(): void {
    const sets = this.sets;
    for (let index = 0, count = this.visitedCount; index < count; index++) {
      const node = this.visitedNodes[index];
      sets[getSetIndex(node, FactSet.Input)] = i32x4.splat(0);
      sets[getSetIndex(node, FactSet.Gen)] = i32x4.splat(0);
      sets[getSetIndex(node, FactSet.Kill)] = i32x4.splat(0);
      sets[getSetIndex(node, FactSet.GeneratedAnywhere)] = i32x4.splat(0);
    }
  }

  /** Branchless, since a worklist's repeated visits are unpredictable. */
  @inline
  markVisited(node: i32): void {
    this.visitedNodes[this.visitedCount] = node;
    this.visitedCount += 1 - this.visitedFlags[node];
    this.visitedFlags[node] = 1;
  }

  /** Sets the input of `node`, and adds it to the worklist. */
  @inline
  seedInput(node: i32, facts: v128): void {
    this.sets[getSetIndex(node, FactSet.Input)] = facts;
    this.worklist.add(node);
  }

  /** Writes the strip's pairs to `sets`, and adds their nodes to the worklist. */
  loadStrip(strip: i32): void {
    const sets = this.sets;
    const pairs = this.pairs;
    const nextPair = this.nextPair;
    const worklist = this.worklist;
    const nodeByBlock = this.flow.nodeByBlock;
    for (let pair = this.firstPairByStrip[strip]; pair != NONE; pair = nextPair[pair]) {
      const blockAndSet = <u32>pairs[2 * pair];
      const node = nodeByBlock[blockAndSet / <u32>FactSet.Count];
      if (node == NONE) continue;
      sets.setBit(getSetIndex(node, blockAndSet % <u32>FactSet.Count), pairs[2 * pair + 1]);
      worklist.add(node);
    }
  }

  /** Computes the least fixed point of `output = gen ∪ (input − kill)`, from the worklist. */
  propagateFacts(): void {
    const sets = this.sets;
    const worklist = this.worklist;
    const firstEdgeByNode = this.flow.firstEdgeByNode;
    const nextEdge = this.flow.nextEdge;
    const links = this.flow.links;

    worklist.seek(this.flow.boundaryNode);
    for (let node = worklist.removeNext(); node != NONE; node = worklist.removeNext()) {
      this.markVisited(node);
      const input = sets[getSetIndex(node, FactSet.Input)];
      const preserved = v128.andnot(input, sets[getSetIndex(node, FactSet.Kill)]);
      const output = v128.or(sets[getSetIndex(node, OUTPUT_SET)], preserved);
      sets[getSetIndex(node, OUTPUT_SET)] = output;

      for (let edge = firstEdgeByNode[node]; edge != NONE; edge = nextEdge[edge]) {
        const link = links[edge];
        const target = getLinkTarget(link);
        const isChanged = isHandlerLink(link)
          ? this.propagateAlongHandlerEdge(node, target)
          : sets.addBits(getSetIndex(target, FactSet.Input), output);
        if (isChanged) worklist.add(target);
      }
    }
  }

  /** A handler can be entered from any point of its block. Returns whether `target` changed. */
  @inline
  private propagateAlongHandlerEdge(source: i32, target: i32): bool {
    const sets = this.sets;
    let facts = sets[getSetIndex(source, OUTPUT_SET)];
    let isChanged: bool = false;
    if (this.flags & ProblemFlag.Backward) {
      // The handler's facts hold at the start of `target`, whatever `target` kills.
      isChanged = sets.addBits(getSetIndex(target, OUTPUT_SET), facts);
    } else {
      const generated =
        this.flags & (ProblemFlag.HasGeneratedAnywhere | ProblemFlag.Intersection)
          ? sets[getSetIndex(source, FactSet.GeneratedAnywhere)]
          : v128.or(facts, sets[getSetIndex(source, FactSet.Kill)]);
      facts = v128.or(sets[getSetIndex(source, FactSet.Input)], generated);
    }
    return sets.addBits(getSetIndex(target, FactSet.Input), facts) || isChanged;
  }
}
