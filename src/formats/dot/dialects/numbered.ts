// GCC and rustc put the block number in the node id, and block 0 is the entry.
import type { DotGraph } from "../graph.js";
import { decodeEntities, decodeLabelLines, readEdgeLabel } from "../labels.js";
import type { Dialect } from "./dialect.js";
import { readGccText } from "./gcc-text.js";

const GCC_FIXED_BLOCK_NAMES = ["ENTRY", "EXIT"];

export function createGccDialect(graph: DotGraph): Dialect {
  return {
    ...orderBlocksByNumber(graph, /\d+$/, GCC_FIXED_BLOCK_NAMES),
    functionName: graph.title?.replace(/ \(\)$/, ""),
    // GCC does not mark exception edges.
    isHandler: () => false,
    readText: (node, edges) => readGccText(graph, node, edges),
  };
}

export function createRustcDialect(graph: DotGraph): Dialect {
  const signature = graph.title && decodeEntities(graph.title.split("<br", 1)[0]);
  return {
    ...orderBlocksByNumber(graph, /\d+/, []),
    functionName: signature && parseRustFunctionName(signature.replace(/^fn /, "")),
    isHandler: (edge) => edge.attributes.label === "unwind",
    readText: (node, edges) => ({
      // The first row has the block's number.
      text: decodeLabelLines(graph.attributesByNode[node]).slice(1).join("\n"),
      edgeLabels: edges.map(readEdgeLabel),
    }),
  };
}

function orderBlocksByNumber(
  { nodeIds }: DotGraph,
  numberPattern: RegExp,
  fixedNames: string[],
): Pick<Dialect, "nodeByBlock" | "entryId" | "getBlockName"> {
  const numberByNode = nodeIds.map((id) => Number(numberPattern.exec(id)![0]));
  return {
    nodeByBlock: nodeIds
      .map((_, node) => node)
      .sort((left, right) => numberByNode[left] - numberByNode[right]),
    entryId: nodeIds[0].replace(numberPattern, "0"),
    getBlockName: (node) => fixedNames[numberByNode[node]] ?? `bb${numberByNode[node]}`,
  };
}

/** Returns the text of `name(parameters) -> type` before the first `(` outside angle brackets. */
function parseRustFunctionName(signature: string): string {
  let depth = 0;
  for (const { 0: token, index } of signature.matchAll(/->|[<>(]/g)) {
    if (token === "<") depth++;
    else if (token === ">") depth--;
    else if (token === "(" && depth === 0) return signature.slice(0, index);
  }
  return signature;
}
