import {
  Cfg,
  dominators,
  type Loop,
  loops,
  postDominators,
  unreachableBlocks,
} from "../../index.js";
import { applyEdgeDeletions, createEdgeMatcher, type Kill } from "../edge-deletions.js";
import { type FunctionGraph, getTargets } from "../function-graph.js";

export const VIEWS = ["cfg", "dominators", "post-dominators"] as const;
export type View = (typeof VIEWS)[number];

export interface DiagramEdge {
  from: number;
  to: number;
  /** How many earlier edges have the same `from` and `to`. */
  parallelIndex: number;
  label?: string;
  isBackEdge?: boolean;
  isHandler?: boolean;
  isKilled?: boolean;
}

/** What a picture shows, before any decision on layout or style. */
export interface Diagram {
  entry: number;
  /** `undefined` for a block that is reachable after the deletions. */
  statusByBlock: ("dead" | "unreachable" | undefined)[];
  edges: DiagramEdge[];
  outermostLoops: readonly Loop<number>[];
  /** In the post-dominator tree, the children of the virtual exit. */
  virtualExitChildren: number[];
}

/** Analyses `graph` after `kills`, for one view. Near-linear in blocks and edges. */
export function buildDiagram(graph: FunctionGraph, view: View, kills: readonly Kill[]): Diagram {
  const originalCfg = Cfg.fromSuccessors(graph.successors, graph);
  const live = applyEdgeDeletions(originalCfg, kills);
  const liveCfg = live.toCfg();
  const diagram: Diagram = {
    entry: originalCfg.entry,
    statusByBlock: originalCfg.blocks.map((block) =>
      live.isReachable(block) ? undefined : "dead",
    ),
    edges: [],
    outermostLoops: [],
    virtualExitChildren: [],
  };
  for (const block of unreachableBlocks(originalCfg)) diagram.statusByBlock[block] = "unreachable";

  if (view === "cfg") {
    diagram.outermostLoops = loops(liveCfg).roots;
    addControlFlowEdges(diagram, graph, liveCfg, kills);
  } else {
    addTreeEdges(diagram, liveCfg, view);
  }
  return diagram;
}

function addControlFlowEdges(
  diagram: Diagram,
  graph: FunctionGraph,
  liveCfg: Cfg<number>,
  kills: readonly Kill[],
): void {
  const tree = dominators(liveCfg);
  const matchesKill = createEdgeMatcher(kills);
  graph.successors.forEach((successors, from) => {
    const edgeCountByTarget = new Map<number, number>();
    getTargets(graph, from).forEach((to, edgeIndex) => {
      const parallelIndex = edgeCountByTarget.get(to) ?? 0;
      edgeCountByTarget.set(to, parallelIndex + 1);
      const isHandler = edgeIndex >= successors.length;
      const isKilled = matchesKill(from, to, isHandler ? "handler" : "successor");
      const isBackEdge = !isKilled && !diagram.statusByBlock[from] && tree.dominates(to, from);
      const label = graph.edgeLabels?.[from][edgeIndex];
      diagram.edges.push({ from, to, parallelIndex, label, isBackEdge, isHandler, isKilled });
    });
  });
}

function addTreeEdges(diagram: Diagram, liveCfg: Cfg<number>, view: View): void {
  const tree = view === "dominators" ? dominators(liveCfg) : postDominators(liveCfg);
  for (const block of liveCfg.blocks) {
    const parent = tree.idom(block);
    if (parent !== undefined) diagram.edges.push({ from: parent, to: block, parallelIndex: 0 });
    else if (view === "post-dominators") diagram.virtualExitChildren.push(block);
  }
}
