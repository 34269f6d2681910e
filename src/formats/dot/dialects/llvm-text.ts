import { formatInstructions } from "../../llvm/block-text.js";
import { computeEdgeLabels } from "../../llvm/edge-labels.js";
import type { Attributes, DotEdge } from "../graph.js";
import { decodeLabelLines } from "../labels.js";
import type { BlockText } from "./dialect.js";

/** The last field of a record, which has a port for each of the first 64 edges. */
const PORTS = /\|\{<s0>([^{}]*)\}\}$/;
const LABEL_BY_PORT_TEXT = new Map([
  ["T", "true"],
  ["F", "false"],
  ["def", "default"],
]);
const MAX_PORT_COUNT = 64;
/** The terminator of a Clang block that branches on a condition. */
const CLANG_CONDITION = /^ *T: (?:if|while|for|do|\[B[\d.]+\] (?:&&|\|\||\?))/m;

/** `attributes` are those of a block of LLVM IR, with the long lines of its label joined. */
export function readIrText(attributes: Attributes, edges: DotEdge[]): BlockText {
  const { label = "" } = attributes;
  const lines = decodeLabelLines({ ...attributes, label: label.replace(PORTS, "}") });
  // The first line is the block's name, unless it is indented or a comment.
  const text = formatInstructions(/^[ ;]/.test(lines[0]) ? lines : lines.slice(1));
  const branchLabels =
    text === "" ? readPortLabels(label, edges.length) : computeEdgeLabels(text, edges.length);
  const edgeLabels = edges.map((edge, index) =>
    [branchLabels[index] ?? "", ...decodeLabelLines(edge.attributes)].join(" ").trim(),
  );
  return { text, edgeLabels };
}

export function readClangText(attributes: Attributes, edges: DotEdge[]): BlockText {
  const text = formatInstructions(
    decodeLabelLines(attributes)
      .slice(1)
      .map((line) => line.trim()),
  );
  const isConditional = edges.length === 2 && CLANG_CONDITION.test(text);
  return { text, edgeLabels: isConditional ? ["true", "false"] : edges.map(() => "") };
}

/** Returns no labels if LLVM has hidden some of the edges, since ports are matched by index. */
function readPortLabels(label: string, edgeCount: number): string[] {
  const ports = PORTS.exec(label)?.[1].split(/\|<s\d+>/, MAX_PORT_COUNT) ?? [];
  if (ports.length !== Math.min(edgeCount, MAX_PORT_COUNT)) return [];
  return ports.map((port) => LABEL_BY_PORT_TEXT.get(port) ?? port);
}
