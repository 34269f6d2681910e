import { breadthFirst, Cfg, stronglyConnectedComponents } from "../index.js";
import { applyEntryOption, EntryError, setEntry } from "./entry.js";
import { type FunctionGraph, getBlockName, getTargets } from "./function-graph.js";

const MAX_LISTED_CANDIDATES = 10;
const ENTRY_NAME = /^(?:entry|start)$/i;

/**
 * Sets the entry of `graph` to the block called `entryName`, or else to the one that its edges
 * imply, and returns `graph`. O(blocks + edges).
 *
 * @throws EntryError at `line` if there is no such block.
 */
export function resolveEntry(
  graph: FunctionGraph,
  entryName: string | undefined,
  line: number,
): FunctionGraph {
  if (entryName !== undefined) return applyEntryOption(graph, entryName, line);
  return setEntry(graph, inferEntry(graph, line));
}

/** Applies the rules that docs/formats.md lists under "The entry". */
function inferEntry(graph: FunctionGraph, line: number): number {
  const blocks = graph.successors.map((_, block) => block);
  const components = stronglyConnectedComponents(Cfg.fromSuccessors(graph.successors, graph));
  const componentByBlock = blocks.map((block) => components.componentOf(block));
  const hasPredecessor = new Uint8Array(blocks.length);
  const hasIncomingEdge = new Uint8Array(components.count);
  for (const block of blocks) {
    for (const target of getTargets(graph, block)) {
      hasPredecessor[target] = 1;
      const component = componentByBlock[target];
      if (component !== componentByBlock[block]) hasIncomingEdge[component] = 1;
    }
  }

  // A block reaches every block exactly if its component is the only source of the condensation.
  const isInSource = (block: number): boolean => !hasIncomingEdge[componentByBlock[block]];
  const hasOneSource = hasIncomingEdge.indexOf(0) === hasIncomingEdge.lastIndexOf(0);
  const reachesAll = (block: number): boolean => hasOneSource && isInSource(block);

  const candidates = blocks.filter(isInSource);
  const namedEntry = candidates.find(
    (block) =>
      ENTRY_NAME.test(getBlockName(graph, block)) && (!hasPredecessor[block] || reachesAll(block)),
  );
  if (namedEntry !== undefined) return namedEntry;
  if (reachesAll(0)) return 0;
  if (hasOneSource && !hasPredecessor[candidates[0]]) return candidates[0];
  if (!hasPredecessor[0] && isConnectedToAllEdges(graph, 0)) return 0;
  // Blocks without predecessors are the likeliest entries, so they are listed first.
  candidates.sort((left, right) => hasPredecessor[left] - hasPredecessor[right]);
  throw createAmbiguousEntryError(graph, line, candidates);
}

/** Whether the weakly connected component of `block` contains every edge. */
function isConnectedToAllEdges(graph: FunctionGraph, block: number): boolean {
  const neighbors = graph.successors.map((): number[] => []);
  for (let source = 0; source < neighbors.length; source++) {
    for (const target of getTargets(graph, source)) {
      neighbors[source].push(target);
      neighbors[target].push(source);
    }
  }
  const component = breadthFirst(Cfg.fromSuccessors(neighbors, { entry: block }));
  const hasEdge = (list: number[]): boolean => list.length > 0;
  const connectedCount = hasEdge(neighbors[block]) ? component.length : 0;
  return connectedCount === neighbors.filter(hasEdge).length;
}

function createAmbiguousEntryError(
  graph: FunctionGraph,
  line: number,
  candidates: number[],
): EntryError {
  const names = candidates
    .slice(0, MAX_LISTED_CANDIDATES)
    .map((block) => JSON.stringify(getBlockName(graph, block)));
  const omittedCount = candidates.length - names.length;
  const list = names.join(", ") + (omittedCount > 0 ? ` and ${omittedCount} more` : "");
  const reason = `The entry is ambiguous. Select one with --entry or the entry option. Candidates: ${list}.`;
  return new EntryError(graph, line, reason);
}
