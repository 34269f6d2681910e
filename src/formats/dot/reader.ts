import { setEntry } from "../entry.js";
import { resolveEntry } from "../entry-inference.js";
import { catchFormatError, FormatError, validateNameEncoding } from "../format-error.js";
import { createFunctionGraph, deduplicateNames, type FunctionGraph } from "../function-graph.js";
import type { ReadOptions, SourceFragment } from "../stream/source-fragment.js";
import type { Dialect } from "./dialects/dialect.js";
import { detectDialect } from "./dialects/index.js";
import { isSpirvModule, splitSpirvModule } from "./dialects/spirv.js";
import type { DotEdge, DotGraph } from "./graph.js";
import { parseDot } from "./parser.js";

/** Parses a fragment of DOT, which contains one graph. */
export function parseDotFragment(
  fragment: SourceFragment,
  options?: ReadOptions,
): (FunctionGraph | FormatError)[] {
  const dot = catchFormatError(() => parseDot(fragment));
  if (dot instanceof FormatError) return [dot];
  const graphs = isSpirvModule(dot) ? splitSpirvModule(dot) : [dot];
  return graphs.flatMap((graph) => catchFormatError(() => convertGraph(graph, options)) ?? []);
}

function convertGraph(dot: DotGraph, options: ReadOptions = {}): FunctionGraph | undefined {
  const { entry: entryName, instructions = false } = options;
  if (dot.nodeIds.length === 0) {
    // GCC and rustc write such a graph for a source file with no functions.
    if (dot.attributes.overlap !== undefined || dot.id === "__crate__") return undefined;
    throw new FormatError(dot.line, "This graph has no nodes.");
  }
  const dialect = detectDialect(dot);
  const graph = buildFunctionGraph(dot, dialect, instructions);
  validateNameEncoding(graph, dot.line);
  const { entryId, nodeByBlock } = dialect;
  if (entryName !== undefined || entryId === undefined)
    return resolveEntry(graph, entryName, dot.line);

  const entry = nodeByBlock.findIndex((node) => dot.nodeIds[node] === entryId);
  if (entry < 0) {
    throw new FormatError(
      dot.line,
      `The entry ${JSON.stringify(entryId)} is not a node of the graph.`,
    );
  }
  return setEntry(graph, entry);
}

function buildFunctionGraph(
  dot: DotGraph,
  dialect: Dialect,
  shouldReadText: boolean,
): FunctionGraph {
  const { functionName, nodeByBlock } = dialect;
  const blockByNode = new Int32Array(dot.nodeIds.length);
  nodeByBlock.forEach((node, block) => (blockByNode[node] = block));

  const edgesByBlock = nodeByBlock.map((): DotEdge[] => []);
  for (const edge of dot.edges) {
    // An invisible edge only constrains the layout.
    if (!edge.attributes.style?.includes("invis")) edgesByBlock[blockByNode[edge.from]].push(edge);
  }
  const getTarget = ({ to }: DotEdge): number => blockByNode[dialect.resolveTarget?.(to) ?? to];
  let handlers: number[][] = [];
  const successors = edgesByBlock.map((edges, block) => {
    if (!edges.some((edge) => dialect.isHandler(edge, edges))) return edges.map(getTarget);
    if (handlers.length === 0) handlers = nodeByBlock.map(() => []);
    handlers[block] = edges.filter((edge) => dialect.isHandler(edge, edges)).map(getTarget);
    return edges.filter((edge) => !dialect.isHandler(edge, edges)).map(getTarget);
  });

  const blockNames = nodeByBlock.map((node) => dialect.getBlockName(node));
  const graph = createFunctionGraph(
    functionName,
    successors,
    handlers,
    0,
    deduplicateNames(blockNames),
  );
  if (shouldReadText) addBlockTexts(graph, dialect, edgesByBlock);
  return graph;
}

function addBlockTexts(graph: FunctionGraph, dialect: Dialect, edgesByBlock: DotEdge[][]): void {
  const texts = edgesByBlock.map((edges, block) => {
    const handlerEdges = new Set(edges.filter((edge) => dialect.isHandler(edge, edges)));
    const successorEdges = edges.filter((edge) => !handlerEdges.has(edge));
    return dialect.readText(dialect.nodeByBlock[block], [...successorEdges, ...handlerEdges]);
  });
  graph.blockTexts = texts.map(({ text }) => text);
  graph.edgeLabels = texts.map(({ edgeLabels }) => edgeLabels);
}
