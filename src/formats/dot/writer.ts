import type { Loop } from "../../index.js";
import {
  abbreviateBlockTexts,
  abbreviateEdgeLabels,
  abbreviateNames,
  elideMiddle,
  splitLines,
} from "../drawing/abbreviate.js";
import { buildDiagram, type Diagram, type View, VIEWS } from "../drawing/diagram.js";
import { type LayoutPlan, planLayout } from "../drawing/layout.js";
import type { Kill } from "../edge-deletions.js";
import { type FunctionGraph, getBlockName } from "../function-graph.js";
import { validateGraph } from "../validate-graph.js";
import { formatAttributeList, formatBlockLabel, formatHeading, quoteLines } from "./markup.js";
import {
  DEFAULT_ATTRIBUTES,
  type DotAttributes,
  FADED_EDGE,
  type StyleName,
  STUB_EDGE_WEIGHT,
  STYLES,
  TEXT_COLOR,
} from "./style.js";

export interface DotOptions {
  /** What to draw. Defaults to `"cfg"`, the graph itself. */
  view?: View;
  /** Edges to delete. The picture marks them and the dead blocks, and has the loops that remain. */
  kill?: readonly Kill[];
  /** Whether to draw the graph's `blockTexts` and `edgeLabels`. Defaults to `true`. */
  instructions?: boolean;
  /** Whether to draw a frame around each loop. Defaults to `true`. */
  loopFrames?: boolean;
  /** Whether to draw the function's name and a legend above the graph. Defaults to `true`. */
  heading?: boolean;
}

const MAX_TITLE_LENGTH = 100;
const MAX_TOOLTIP_LENGTH = 3000;
const MAX_LISTED_STUB_SOURCES = 2;

/**
 * Writes a graph, or its dominator or post-dominator tree, as Graphviz DOT. In the SVG that
 * Graphviz makes of it, block 3 has the id `block-3`, and its first edge to block 5 `edge-3-5-0`.
 * Near-linear in blocks, edges and text.
 *
 * @throws TypeError or RangeError if `graph` or an option is not valid, or a kill names no edge.
 */
export function writeDot(graph: FunctionGraph, options: DotOptions = {}): string {
  const {
    view = "cfg",
    kill = [],
    instructions = true,
    loopFrames = true,
    heading = true,
  } = options;
  if (!VIEWS.includes(view)) {
    throw new TypeError(`view must be one of ${VIEWS.join(", ")}, got ${String(view)}.`);
  }
  if (!Array.isArray(kill) || kill.some((edge) => !Array.isArray(edge))) {
    throw new TypeError("kill must be an array of edges, such as [[0, 1]].");
  }
  for (const [name, value] of Object.entries({ instructions, loopFrames, heading })) {
    if (typeof value === "boolean") continue;
    throw new TypeError(`${name} must be a boolean, got ${String(value)}.`);
  }

  const validGraph = validateGraph(graph);
  if (!instructions) validGraph.blockTexts = validGraph.edgeLabels = undefined;
  const diagram = buildDiagram(validGraph, view, kill);
  if (!loopFrames) diagram.outermostLoops = [];
  const writer = new DotWriter(validGraph, diagram);
  writer.writeBlocks();
  writer.writeEdges();
  writer.writeLoopFrames(diagram.outermostLoops);
  const title = [graph.name, view !== "cfg" && view].filter(Boolean).join(": ");
  return writer.formatGraph(heading ? title : undefined);
}

class DotWriter {
  private readonly plan: LayoutPlan;
  private readonly shortNames: string[];
  /** Each block's node and those of its outgoing stubs, which belong in the same loop frame. */
  private readonly nodesByBlock: string[][];
  private readonly statements: string[] = [];
  private readonly usedStyles = new Set<StyleName>();
  private hasUnframedLoops = false;

  constructor(
    private readonly graph: FunctionGraph,
    private readonly diagram: Diagram,
  ) {
    this.plan = planLayout(diagram);
    this.shortNames = abbreviateNames(
      graph.successors.map((_, block) => getBlockName(graph, block)),
    );
    this.nodesByBlock = graph.successors.map((_, block) => [`b${block}`]);
  }

  writeBlocks(): void {
    const { graph, diagram } = this;
    const linesByBlock = abbreviateBlockTexts(graph.blockTexts ?? []);
    const noteByBlock = this.describeIncomingStubs();
    this.shortNames.forEach((shortName, block) => {
      const name = getBlockName(graph, block);
      const [lines = [], note] = [linesByBlock[block], noteByBlock.get(block)];
      const isEntry = block === diagram.entry;
      const overrides: DotAttributes = { id: `block-${block}` };
      const formatted: Record<string, string> = {};
      if (lines.length === 0 && note === undefined) {
        overrides.label = shortName;
      } else {
        // Only the entry's name is inverted, so that its instructions look like the others.
        if (isEntry) Object.assign(overrides, { fillcolor: "white", fontcolor: TEXT_COLOR });
        overrides.margin = "0.08,0.04";
        formatted.label = formatBlockLabel(shortName, note, lines, isEntry);
      }
      // `readDot` takes the name from `block` where the label is not just the name.
      if (overrides.label !== name) overrides.block = name;
      const fullText = [name, ...splitLines(graph.blockTexts?.[block] ?? "")].join("\n");
      if (fullText !== [shortName, ...lines].join("\n")) {
        formatted.tooltip = quoteLines(elideMiddle(fullText, MAX_TOOLTIP_LENGTH).split("\n"));
      }
      const style = isEntry ? "entry" : diagram.statusByBlock[block];
      this.statements.push(`b${block} ${this.formatAttributes([style], overrides, formatted)};`);
    });
  }

  writeEdges(): void {
    const { edges, statusByBlock, virtualExitChildren } = this.diagram;
    const { rankByBlock, stubEdges, unconstrainedEdges } = this.plan;
    const linesByEdge = abbreviateEdgeLabels(edges.map(({ label = "" }) => label));
    edges.forEach((edge, index) => {
      const { from, to, isKilled } = edge;
      const key = `${from}-${to}-${edge.parallelIndex}`;
      const rankDistance = rankByBlock[to] - rankByBlock[from];
      const overrides: DotAttributes = { id: `edge-${key}` };
      if (statusByBlock[from] && !isKilled) Object.assign(overrides, FADED_EDGE);
      let head = `b${to}`;
      if (stubEdges.has(edge)) {
        head = `s${index}`;
        overrides.weight = STUB_EDGE_WEIGHT;
        const label = `${rankDistance < 0 ? "↑" : "↓"} ${this.shortNames[to]}`;
        const attributes = { id: `stub-${key}`, label, continues: `b${to}` };
        this.statements.push(`${head} ${this.formatAttributes(["stub"], attributes)};`);
        this.nodesByBlock[from].push(head);
      } else if (unconstrainedEdges.has(edge)) {
        overrides.constraint = "false";
      } else if (rankDistance > 1 && statusByBlock[from] !== "unreachable") {
        // Holds Graphviz to the planned ranks, which also keeps the cases of a switch in one row.
        overrides.minlen = rankDistance;
      }
      const lines = linesByEdge[index].map((line) => ` ${line} `);
      const attributes = this.formatAttributes(
        [edge.isBackEdge && "back", edge.isHandler && "handler", isKilled && "killed"],
        overrides,
        lines.length > 0 ? { label: quoteLines(lines) } : {},
      );
      this.statements.push(`b${from} -> ${head} ${attributes};`);
    });

    if (virtualExitChildren.length === 0) return;
    this.statements.push(`exit [id="exit", label="(exit)", shape="plain", style=""];`);
    for (const block of virtualExitChildren) this.statements.push(`exit -> b${block};`);
  }

  /** Recurses at most `plan.maxFrameDepth` levels. */
  writeLoopFrames(loops: readonly Loop<number>[]): void {
    for (const loop of loops) {
      if (loop.depth > this.plan.maxFrameDepth) {
        this.hasUnframedLoops = true;
        return;
      }
      const style = loop.entries.length > 1 ? "irreducible" : "loop";
      const overrides = { id: `loop-${loop.header}`, label: style, labeljust: "l", fontsize: 10 };
      this.statements.push(
        `subgraph cluster_${loop.header} {`,
        `graph ${this.formatAttributes([style], overrides)};`,
        `${loop.blocks
          .toSorted((a, b) => a - b)
          .flatMap((block) => this.nodesByBlock[block])
          .join("; ")};`,
      );
      this.writeLoopFrames(loop.children);
      this.statements.push("}");
    }
  }

  /** The whole DOT text, with a heading if there is a `title`. */
  formatGraph(title: string | undefined): string {
    const { name } = this.graph;
    const attributes = {
      // `readDot` needs these three to restore the graph.
      class: "blockflow",
      root: `b${this.diagram.entry}`,
      ...(name !== undefined && { function: name }),
      ...DEFAULT_ATTRIBUTES.graph,
      ...this.plan.graphAttributes,
    };
    const note = this.hasUnframedLoops
      ? `Loops of depth ${this.plan.maxFrameDepth + 1} and more have no frame.`
      : undefined;
    const label =
      title !== undefined &&
      formatHeading(elideMiddle(title, MAX_TITLE_LENGTH), this.usedStyles, note);
    const statements = [
      `graph ${formatAttributeList(attributes, label ? { label } : {})};`,
      `node ${formatAttributeList(DEFAULT_ATTRIBUTES.node)};`,
      `edge ${formatAttributeList(DEFAULT_ATTRIBUTES.edge)};`,
      ...this.statements,
    ];
    return `digraph cfg {\n  ${statements.join("\n  ")}\n}\n`;
  }

  /** For each target of stubs, a note that lists their sources, since no line leads to it. */
  private describeIncomingStubs(): Map<number, string> {
    const sourcesByTarget = new Map<number, Set<string>>();
    for (const { from, to } of this.plan.stubEdges) {
      sourcesByTarget.set(to, (sourcesByTarget.get(to) ?? new Set()).add(this.shortNames[from]));
    }
    const noteByBlock = new Map<number, string>();
    for (const [target, sources] of sourcesByTarget) {
      const listed = [...sources].slice(0, MAX_LISTED_STUB_SOURCES).join(", ");
      const unlistedCount = sources.size - MAX_LISTED_STUB_SOURCES;
      noteByBlock.set(
        target,
        `from ${listed}${unlistedCount > 0 ? ` and ${unlistedCount} more` : ""}`,
      );
    }
    return noteByBlock;
  }

  /** The attribute list of an element with `styles`, which it records for the legend. */
  private formatAttributes(
    styles: (StyleName | false | undefined)[],
    overrides: DotAttributes,
    formatted?: Record<string, string>,
  ): string {
    const names = styles.filter((style) => typeof style === "string");
    const attributes: DotAttributes = names.length > 0 ? { class: names.join(" ") } : {};
    for (const name of names) {
      this.usedStyles.add(name);
      Object.assign(attributes, STYLES[name].attributes);
    }
    return formatAttributeList({ ...attributes, ...overrides }, formatted);
  }
}
