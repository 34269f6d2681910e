import { JaggedArray } from "../collections/jagged-array";
import { CsrGraph } from "../graph/csr-graph";
import { JaggedField } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { PathSearch } from "../traversal/path-search";
import { Components } from "./tarjan";

/** List `i` is a shortest cycle through the first member of component `i`; empty if it is acyclic. */
@unmanaged
export class ComponentCycles extends JaggedArray {}

/** O(blocks + edges) for all components. */
export function computeComponentCycles(graph: CsrGraph, components: Components): ComponentCycles {
  const componentCount = components.listCount;
  const search = PathSearch.create(graph);
  const cycles = scratch.allocateRecord<ComponentCycles>(JaggedField.Count);
  const starts = cycles.attach(JaggedField.Starts, scratch.allocateZeroed(componentCount + 1));
  const blocks = scratch.allocateArray(graph.blockCount);
  for (let component = 0; component < componentCount; component++) {
    const root = components.items[components.starts[component]];
    // Most components are one block without a self loop, and need no search.
    const isCyclic = components.getListLength(component) > 1 || hasSelfLoop(graph, root);
    starts[component + 1] = isCyclic
      ? search.writePath(findCycleEnd(search, components, root), blocks, starts[component])
      : starts[component];
  }
  cycles.attach(JaggedField.Items, blocks.truncate(starts[componentCount]));
  return cycles;
}

/** A shortest cycle that starts at `block`; empty if it has none. O(edges of its component). */
export function findShortestCycle(graph: CsrGraph, components: Components, block: i32): IntArray {
  const search = PathSearch.create(graph);
  const last = findCycleEnd(search, components, block);
  const cycle = scratch.allocateArray(search.visitedCount);
  return cycle.truncate(search.writePath(last, cycle, 0));
}

/** The first non-empty cycle, which must exist. */
export function findFirstCycle(cycles: ComponentCycles): IntArray {
  let component = 0;
  while (cycles.getListLength(component) == 0) component++;
  return scratch.copyArray(cycles.items).truncate(cycles.getListLength(component));
}

/** Restarts `search` at `root`, and returns the position of the first block with an edge back. */
function findCycleEnd(search: PathSearch, components: Components, root: i32): i32 {
  search.visitedCount = 0;
  search.addRoot(root);
  return search.expandUntil(0, root, components.componentByBlock);
}

function hasSelfLoop(graph: CsrGraph, block: i32): bool {
  for (let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block); edge < end; edge++) {
    if (graph.targets[edge] == block) return true;
  }
  return false;
}
