// An intersection problem is the union problem of the facts that do not hold:
//
//   ¬(gen ∪ (input − kill)) = (kill − gen) ∪ (¬input − gen)
//   ¬(input − kill)         = ¬input ∪ kill                    along a forward handler edge
//
// That complement is dense where the solution is sparse. So each strip is first solved as a union,
// which finds the *region* where its facts may hold, and the complement is solved only there.

import { filterBlocksByFlag } from "../collections/filter";
import { FactSet, NONE, ProblemFlag, STRIP_SIZE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { encodeLink, getLinkTarget } from "./flow-graph";
import { BitVectorSolver, getSetIndex, OUTPUT_SET } from "./solver";

@unmanaged
export class IntersectionSolver {
  private solver: BitVectorSolver;
  private factCount: i32;
  /** The nodes that the boundary does not reach. Every fact may hold there. */
  private unboundedNodes: IntArray;
  /** By link: the number of edges that have it, apart from those that start in the region. */
  private outsideEdgeCounts: IntArray;

  static create(solver: BitVectorSolver, factCount: i32): IntersectionSolver {
    const intersection = scratch.allocateObject<IntersectionSolver>();
    intersection.solver = solver;
    intersection.factCount = factCount;
    if (solver.stripCount > 1) intersection.prepareRegions();
    return intersection;
  }

  /** As `BitVectorSolver.solveStrip`, with the greatest fixed point of an intersection. */
  solveStrip(strip: i32): void {
    const solver = this.solver;
    const allFacts = createFactMask(this.factCount - strip * STRIP_SIZE);
    if (solver.stripCount > 1) this.findRegion(strip, allFacts);
    else for (let node = 0; node < solver.flow.nodeCount; node++) solver.markVisited(node);

    solver.loadStrip(strip);
    this.complementProblem(allFacts);
    if (solver.stripCount > 1) this.closeRegion(allFacts);
    solver.propagateFacts();
    this.complementSolution(allFacts);
  }

  private prepareRegions(): void {
    const solver = this.solver;
    const nodeCount = solver.flow.nodeCount;
    this.outsideEdgeCounts = scratch.allocateZeroed(encodeLink(nodeCount, false));
    for (let node = 0; node < nodeCount; node++) this.countEdges(node, 1);

    // A fact that nothing kills visits exactly the nodes that the boundary reaches.
    solver.seedInput(solver.flow.boundaryNode, i32x4.splat(-1));
    solver.propagateFacts();
    this.unboundedNodes = filterBlocksByFlag(solver.visitedFlags, 0);
  }

  /** Leaves the region as the solver's visited nodes, with empty sets. */
  private findRegion(strip: i32, allFacts: v128): void {
    const solver = this.solver;
    const unboundedNodes = this.unboundedNodes;
    solver.clearStrip();
    solver.loadStrip(strip);
    for (let index = 0; index < unboundedNodes.length; index++) {
      solver.seedInput(unboundedNodes[index], allFacts);
    }
    solver.propagateFacts();
    solver.clearSets();
  }

  private complementProblem(allFacts: v128): void {
    const solver = this.solver;
    const sets = solver.sets;
    for (let index = 0, count = solver.visitedCount; index < count; index++) {
      const node = solver.visitedNodes[index];
      const gen = sets[getSetIndex(node, FactSet.Gen)];
      // The boundary kills every fact that it does not generate.
      const kill =
        node == solver.flow.boundaryNode ? allFacts : sets[getSetIndex(node, FactSet.Kill)];
      sets[getSetIndex(node, FactSet.Gen)] = v128.andnot(kill, gen);
      sets[getSetIndex(node, FactSet.Kill)] = gen;
      sets[getSetIndex(node, FactSet.GeneratedAnywhere)] = kill;
      solver.worklist.add(node);
    }
  }

  /** No fact holds outside the region. Applies that to the edges that enter or leave it. */
  private closeRegion(allFacts: v128): void {
    const solver = this.solver;
    const sets = solver.sets;
    const regionSize = solver.visitedCount;
    for (let index = 0; index < regionSize; index++)
      this.countEdges(solver.visitedNodes[index], -1);
    for (let index = 0; index < regionSize; index++) {
      const node = solver.visitedNodes[index];
      const hasOutsideHandlerEdge = this.outsideEdgeCounts[encodeLink(node, true)] > 0;
      if (hasOutsideHandlerEdge || this.outsideEdgeCounts[encodeLink(node, false)] > 0) {
        sets[getSetIndex(node, FactSet.Input)] = allFacts;
      }
      if (hasOutsideHandlerEdge && solver.flags & ProblemFlag.Backward) {
        sets[getSetIndex(node, OUTPUT_SET)] = allFacts;
      }
    }
    for (let index = 0; index < regionSize; index++) {
      this.countEdges(solver.visitedNodes[index], 1);
      this.saturateOutsideTargets(solver.visitedNodes[index], allFacts);
    }
  }

  /** Full sets cannot change, so propagation stops at them. */
  private saturateOutsideTargets(node: i32, allFacts: v128): void {
    const solver = this.solver;
    const flow = solver.flow;
    for (let edge = flow.firstEdgeByNode[node]; edge != NONE; edge = flow.nextEdge[edge]) {
      const target = getLinkTarget(flow.links[edge]);
      if (solver.visitedFlags[target]) continue;
      solver.markVisited(target);
      solver.sets[getSetIndex(target, FactSet.Input)] = allFacts;
      solver.sets[getSetIndex(target, OUTPUT_SET)] = allFacts;
    }
  }

  private countEdges(node: i32, delta: i32): void {
    const flow = this.solver.flow;
    for (let edge = flow.firstEdgeByNode[node]; edge != NONE; edge = flow.nextEdge[edge]) {
      this.outsideEdgeCounts[flow.links[edge]] += delta;
    }
  }

  private complementSolution(allFacts: v128): void {
    const solver = this.solver;
    const sets = solver.sets;
    for (let index = 0, count = solver.visitedCount; index < count; index++) {
      const input = getSetIndex(solver.visitedNodes[index], FactSet.Input);
      const output = getSetIndex(solver.visitedNodes[index], OUTPUT_SET);
      sets[input] = v128.andnot(allFacts, sets[input]);
      sets[output] = v128.andnot(allFacts, sets[output]);
    }
  }
}

/** The vector whose lowest `bitCount` bits are set, or all of them from 128 on. */
function createFactMask(bitCount: i32): v128 {
  return i64x2(createLowMask(bitCount), createLowMask(bitCount - 64));
}

function createLowMask(bitCount: i32): i64 {
  return bitCount >= 64 ? -1 : ((<i64>1) << max(bitCount, 0)) - 1;
}
