import type { Random } from "../generators/arbitraries";
import type { ReferenceGraph } from "../reference-graph";

/** The edge index of a block that ends the function. */
export const RETURN_INDEX = -1;

export interface Walk {
  blocks: number[];
  /** The edge that each of `blocks` takes, counting successors and then handlers. */
  edgeIndices: number[];
}

/** A path from the entry under random decisions, up to a return or `maxLength` blocks. */
export function createRandomWalk(graph: ReferenceGraph, random: Random, maxLength = 200): Walk {
  const walk: Walk = { blocks: [], edgeIndices: [] };
  for (let block = graph.entry; walk.blocks.length < maxLength;) {
    const [successors, handlers] = [graph.successors[block], graph.handlers[block]];
    const returnCount = successors.length === 0 ? 1 : 0;
    const edgeIndex = random(successors.length + handlers.length + returnCount) - returnCount;
    walk.blocks.push(block);
    walk.edgeIndices.push(edgeIndex);
    if (edgeIndex === RETURN_INDEX) break;
    block = successors[edgeIndex] ?? handlers[edgeIndex - successors.length];
  }
  return walk;
}
