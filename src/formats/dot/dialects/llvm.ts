// LLVM's GraphWriter class writes the graphs of opt, llc and Clang. Its node ids are addresses,
// so block names come from the labels, which are records: `{field|field|…}`.
import { decodeName, isSlotNumber } from "../../llvm/names.js";
import type { Attributes, DotEdge, DotGraph } from "../graph.js";
import { decodeEntities, removeEscapes } from "../labels.js";
import { findNonCfgKind } from "../non-cfg.js";
import type { Dialect } from "./dialect.js";
import { readClangText, readIrText } from "./llvm-text.js";

const CLANG_BLOCK_HEADER = /^\{\s*\[(B\d+)(?: \(([A-Z ]+)\))?\]/;
/** Continues a long line. */
const LINE_CONTINUATION = "\\l...";
/** The first line of a label, and its terminator. MemorySSA's labels start with an empty field. */
const FIRST_LINE = /^\{?(?:\\[ln]\|?)*((?:[^\\|}]|\\[^ln]){0,10000})(\\[ln])?/;
/** A line that defines a numbered value or starts a numbered block. */
const NUMBERED_DEFINITION = /(?:\\[ln]|\|) *(?:%(\d+) = |(\d+):)/;

export function createGraphWriterDialect(graph: DotGraph): Dialect {
  // An edge may refer to a node before its declaration, and declarations are in block order.
  const nodeByBlock = [...new Set([...graph.declaredNodes, ...graph.nodeIds.keys()])];
  const title = graph.title ?? graph.id;
  const dialect: Dialect = {
    functionName: title && removeEscapes(title),
    nodeByBlock,
    entryId: graph.nodeIds[nodeByBlock[0]],
    getBlockName: (node) => parseBlockName(getRecordLabel(graph, node)) || graph.nodeIds[node],
    isHandler: () => false,
    readText: (node, edges) => readIrText(getUnwrappedAttributes(graph, node), edges),
  };
  if (title !== undefined && findNonCfgKind(title)) return { ...dialect, entryId: undefined };
  // Builds of Clang without assertions have written empty labels.
  const isClang = title === "unnamed" || CLANG_BLOCK_HEADER.test(graph.getLabel(nodeByBlock[0]));
  if (isClang) return adaptToClang(dialect, graph);
  return adaptToIr(dialect, graph);
}

/** Clang's source-level CFG lists its exit first, and has neither a name nor marked handlers. */
function adaptToClang(dialect: Dialect, graph: DotGraph): Dialect {
  const headers = graph.nodeIds.map((_, node) => CLANG_BLOCK_HEADER.exec(graph.getLabel(node)));
  return {
    ...dialect,
    functionName: graph.id === "unnamed" ? graph.title : dialect.functionName,
    entryId: graph.nodeIds.find((_, node) => headers[node]?.[2] === "ENTRY"),
    getBlockName: (node) => headers[node]?.[1] ?? graph.nodeIds[node],
    readText: (node, edges) => readClangText(getUnwrappedAttributes(graph, node), edges),
  };
}

function adaptToIr(dialect: Dialect, graph: DotGraph): Dialect {
  const { functionName, nodeByBlock } = dialect;
  const [entryNode] = nodeByBlock;
  // MemorySSA's graph starts an unnamed entry block with an indented instruction or a comment.
  const hasUnnamedEntry = /^\{\\[ln]\|?(?: {2}|;)/.test(graph.getLabel(entryNode));
  return {
    ...dialect,
    functionName:
      functionName && (/^[^']*'(.*)' function$/s.exec(functionName)?.[1] ?? functionName),
    getBlockName: (node) =>
      hasUnnamedEntry && node === entryNode ? findEntryNumber(graph) : dialect.getBlockName(node),
    isHandler: (edge, siblings) => isUnwindEdge(graph, edge, siblings),
  };
}

/** An unnamed entry block has the number before the lowest numbered value or block. */
function findEntryNumber(graph: DotGraph): string {
  let minNumber = Infinity;
  for (const node of graph.nodeIds.keys()) {
    const match = NUMBERED_DEFINITION.exec(graph.getLabel(node));
    if (match) minNumber = Math.min(minNumber, Number(match[1] ?? match[2]));
  }
  return String(minNumber === Infinity ? 0 : minNumber - 1);
}

/** Only the instructions identify an unwind edge, so `dot-cfg-only` has no handlers. */
function isUnwindEdge(graph: DotGraph, edge: DotEdge, siblings: DotEdge[]): boolean {
  if (edge !== siblings[0] && edge !== siblings.at(-1)) return false;
  if (!graph.getLabel(edge.from).includes("unwind")) return false;
  const code = getRecordLabel(graph, edge.from).replace(/"[^"]*?("|\\[ln])/g, "");
  // The unwind edge of `cleanupret` is the block's only edge, and so a successor.
  if (!code.includes(" unwind label %") || code.includes(" cleanupret from ")) return false;
  return edge === siblings.at(code.includes(" catchswitch ") ? 0 : -1);
}

function getUnwrappedAttributes(graph: DotGraph, node: number): Attributes {
  const label = graph.getLabel(node).replaceAll(LINE_CONTINUATION, "");
  return { ...graph.attributesByNode[node], label };
}

/** Returns the label of `node` with long lines joined, and an HTML table converted to a record. */
function getRecordLabel(graph: DotGraph, node: number): string {
  const label = graph.getLabel(node);
  if (!graph.attributesByNode[node].isHtmlLabel) return label.replaceAll(LINE_CONTINUATION, "");
  const record = label.replace(/<br[^<>]*>/gi, "\\l").replace(/<\/td>/gi, "|");
  return decodeEntities(record.replace(/<[^<>]*>/g, ""));
}

/** The label is `{name|ports}` without instructions, and starts with the line `name:` with them. */
function parseBlockName(label: string): string {
  const [, line, terminator] = FIRST_LINE.exec(label)!;
  const text = removeEscapes(line);
  if (!terminator) {
    // The block-frequency graph appends ` : frequency`.
    const name = text.replace(/ : [\d.E+-]+$/, "");
    return isSlotNumber(name) ? `"${name}"` : name.replace(/^%(?=\d+$)/, "");
  }
  const name = text.trimEnd().replace(/^%|:$/g, "");
  // LLVM treats a semicolon as a comment even inside quotes, and omits the rest of such a name.
  return decodeName(/^"[^"]*$/.test(name) ? `${name}"` : name);
}
