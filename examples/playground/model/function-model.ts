import type { Cfg, EdgeKind } from "blockflow";
import { type FunctionGraph, readGraphs, toCfg } from "blockflow/formats";

/** A block is its name in the source text. */
export type Block = string;

export interface Edge {
  from: Block;
  to: Block;
  kind: EdgeKind;
  /** The id of its element in the SVG, which also distinguishes parallel edges. */
  elementId: string;
}

/** One function of the source text. Each edge is one object, so edges compare by identity. */
export interface FunctionModel {
  graph: FunctionGraph;
  cfg: Cfg<Block>;
  edges: Edge[];
}

const MAX_BLOCK_COUNT = 500;
const MAX_EDGE_COUNT = 1500;

/** Reads the functions of `source`, and gives each a distinct name. */
export function readFunctions(source: string): Map<string, FunctionGraph> {
  const graphByName = new Map<string, FunctionGraph>();
  if (source.trim() === "") return graphByName;
  readGraphs(source, undefined, { instructions: true }).forEach((graph, index) => {
    let name = graph.name || `graph ${index + 1}`;
    while (graphByName.has(name)) name += ` (${index + 1})`;
    graphByName.set(name, graph);
  });
  if (graphByName.size === 0) throw new Error("This text contains no function or graph.");
  return graphByName;
}

/** @throws RangeError if `graph` is past the size up to which the layout time is bounded. */
export function validateGraphSize({ successors, handlers = [] }: FunctionGraph): void {
  const edgeCount = successors.concat(handlers).reduce((sum, { length }) => sum + length, 0);
  if (successors.length <= MAX_BLOCK_COUNT && edgeCount <= MAX_EDGE_COUNT) return;
  throw new RangeError(
    `This graph has ${successors.length} blocks and ${edgeCount} edges, but the playground draws ` +
      `at most ${MAX_BLOCK_COUNT} and ${MAX_EDGE_COUNT}. Use "blockflow draw" or "blockflow analyze".`,
  );
}

/** Returns `previous` if it has the same graph, so that a picture of it remains valid. */
export function getFunctionModel(graph: FunctionGraph, previous?: FunctionModel): FunctionModel {
  const isUnchanged =
    graph === previous?.graph || JSON.stringify(graph) === JSON.stringify(previous?.graph);
  return isUnchanged ? previous! : createFunctionModel(graph);
}

function createFunctionModel(graph: FunctionGraph): FunctionModel {
  const cfg = toCfg(graph);
  const edges = cfg.blocks.flatMap((from) => {
    const successors = cfg.successors(from);
    const targets = [...successors, ...cfg.handlers(from)];
    return targets.map((to, index): Edge => {
      const parallelIndex = targets.slice(0, index).filter((target) => target === to).length;
      const elementId = `edge-${cfg.indexOf(from)}-${cfg.indexOf(to)}-${parallelIndex}`;
      return { from, to, kind: index < successors.length ? "successor" : "handler", elementId };
    });
  });
  return { graph, cfg, edges };
}
