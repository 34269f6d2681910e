import type { DotGraph } from "../graph.js";
import { decodeEntities, decodeLabelLines, readEdgeLabel, removeEscapes } from "../labels.js";
import type { Dialect } from "./dialect.js";

/** `class` is a list of names, separated by whitespace. */
const HANDLER_CLASS = /(?:^|\s)handler(?:\s|$)/;
/** The last cell of a label that `writeDot` gives to a block with instructions. */
const INSTRUCTION_CELL = /<td align="left".*/s;
/** The start of the label of a function's entry, in each of Joern's label formats. */
const JOERN_ENTRY_LABEL = /^\(?METHOD[,<]/;
/** The spellings of true that Graphviz accepts. */
const TRUE = /^(?:true|yes|0*[1-9]\d*)$/i;

const isTrue = (value: string | undefined): boolean => value !== undefined && TRUE.test(value);

/** DOT from any program that has no dialect of its own. */
export function createPlainDialect(graph: DotGraph): Dialect {
  const { id, nodeIds } = graph;
  const rootIds = nodeIds.filter((_, node) => isTrue(graph.attributesByNode[node].root));
  return {
    functionName: id && decodeEntities(id),
    nodeByBlock: nodeIds.map((_, node) => node),
    // An empty `root` is Graphviz's default value.
    entryId: graph.attributes.root || (rootIds.length === 1 ? rootIds[0] : undefined),
    getBlockName: (node) => nodeIds[node],
    isHandler: ({ attributes }) => !!attributes.class && HANDLER_CLASS.test(attributes.class),
    readText(node, edges) {
      const lines = decodeLabelLines(graph.attributesByNode[node], nodeIds[node]);
      // A picture shows the name already.
      if (lines[0]?.trim().replace(/:$/, "") === nodeIds[node]) lines.shift();
      return { text: lines.join("\n"), edgeLabels: edges.map(readEdgeLabel) };
    },
  };
}

/** A graph with numeric ids. If Joern wrote it, the label of one node identifies the entry. */
export function createJoernDialect(graph: DotGraph): Dialect {
  const dialect = createPlainDialect(graph);
  const entryIds = graph.nodeIds.filter((_, node) => JOERN_ENTRY_LABEL.test(graph.getLabel(node)));
  if (entryIds.length === 1) dialect.entryId ??= entryIds[0];
  return dialect;
}

/** The output of `writeDot`. A stub's node is no block: it `continues` at the edge's target. */
export function createBlockflowDialect(graph: DotGraph): Dialect {
  const decodeLabel = (text: string): string => decodeEntities(removeEscapes(text));
  const name = graph.attributes.function;
  const { attributesByNode, nodeIds } = graph;
  const nodeById = new Map(nodeIds.map((id, node) => [id, node]));
  return {
    ...createPlainDialect(graph),
    nodeByBlock: [...nodeIds.keys()].filter((node) => !attributesByNode[node].continues),
    resolveTarget: (node) => nodeById.get(attributesByNode[node].continues!) ?? node,
    functionName: name && decodeLabel(name),
    getBlockName: (node) => decodeLabel(attributesByNode[node].block ?? graph.getLabel(node)),
    readText(node, edges) {
      const label = INSTRUCTION_CELL.exec(graph.getLabel(node))?.[0];
      const text = decodeLabelLines({ label, isHtmlLabel: true }).join("\n");
      return { text, edgeLabels: edges.map(readEdgeLabel) };
    },
  };
}
