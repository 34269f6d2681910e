import type { DotEdge, DotGraph } from "../graph.js";
import { decodeLabelLines } from "../labels.js";
import type { BlockText } from "./dialect.js";

/** The profile count and the block's own name, at the start of its label. */
const HEADER = /^(?:COUNT:\d+)?(?:<bb \d+>[^\n]*\n?)?/;
const CONDITION = /goto <bb (\d+)>.*\nelse\n *goto <bb (\d+)>/;
const SWITCH_CASE = /(?:default|case ([^:\n]{1,100})): (<\w+>|\w+)/g;
const LABEL_DEFINITION = /^(<\w+>|\w+)(?: \[.*\])?:$/gm;

/** GCC labels an edge only with its probability, so its condition is read from the statements. */
export function readGccText(graph: DotGraph, node: number, edges: DotEdge[]): BlockText {
  const text = readStatements(graph, node);
  const [, trueTarget, falseTarget] = CONDITION.exec(text) ?? [];
  const valuesByLabel = new Map<string, string>();
  for (const [, value = "default", label] of /^switch .*/m.exec(text)?.[0].matchAll(SWITCH_CASE) ??
    []) {
    valuesByLabel.set(
      label,
      valuesByLabel.has(label) ? `${valuesByLabel.get(label)}, ${value}` : value,
    );
  }

  const describeCondition = (target: number): string => {
    const blockNumber = /\d+$/.exec(graph.nodeIds[target])![0];
    if (blockNumber === trueTarget) return "true";
    if (blockNumber === falseTarget) return "false";
    if (valuesByLabel.size === 0) return "";
    const definitions = [...readStatements(graph, target).matchAll(LABEL_DEFINITION)];
    return definitions.flatMap(([, label]) => valuesByLabel.get(label) ?? []).join(", ");
  };
  const edgeLabels = edges.map(({ to, attributes: { label = "" } }) =>
    `${describeCondition(to)} ${edges.length > 1 ? label : ""}`.trim(),
  );
  return { text, edgeLabels };
}

function readStatements(graph: DotGraph, node: number): string {
  const attributes = graph.attributesByNode[node];
  // `ENTRY` and `EXIT` are not records, and have no statements.
  if (attributes.shape !== "record") return "";
  return decodeLabelLines(attributes).join("\n").replace(HEADER, "");
}
