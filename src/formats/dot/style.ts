export type DotAttributes = Record<string, string | number>;

/** How one kind of element is drawn. Its key in `STYLES` is its class in the SVG. */
interface Style {
  attributes: DotAttributes;
  legend: [symbol: string, color: string, description: string];
}

export const TEXT_COLOR = "#24292f";
export const MUTED_COLOR = "#57606a";
const [BLUE, ORANGE, PURPLE, RED, GRAY] = ["#0969da", "#bc4c00", "#8250df", "#cf222e", "#6e7781"];

/**
 * The font of users' text. Graphviz in WebAssembly has no font files, and estimates one character
 * for each UTF-8 byte; only in a monospaced font is that enough for wide characters.
 */
export const CODE_FONT = "Courier";

export const DEFAULT_ATTRIBUTES = {
  graph: {
    fontname: "Helvetica",
    fontsize: 11,
    fontcolor: TEXT_COLOR,
    labelloc: "t",
    bgcolor: "white",
    newrank: "true",
    nodesep: 0.3,
    ranksep: 0.36,
    pad: 0.2,
  },
  node: {
    shape: "box",
    style: "rounded,filled",
    color: TEXT_COLOR,
    fillcolor: "white",
    fontname: CODE_FONT,
    fontsize: 12,
    fontcolor: TEXT_COLOR,
    width: 0.6,
    height: 0.32,
  },
  edge: {
    color: MUTED_COLOR,
    arrowsize: 0.7,
    weight: 4,
    fontname: CODE_FONT,
    fontsize: 10,
    fontcolor: MUTED_COLOR,
  },
};

/** Where two styles apply, the later one overrides. Each differs in shape as well as in colour. */
export const STYLES = {
  entry: {
    attributes: { fillcolor: TEXT_COLOR, fontcolor: "white" },
    legend: ["■", TEXT_COLOR, "entry"],
  },
  loop: {
    attributes: { style: "rounded,filled", color: BLUE, fontcolor: BLUE, fillcolor: "#0969da14" },
    legend: ["□", BLUE, "loop"],
  },
  irreducible: {
    attributes: {
      style: "dashed,filled",
      color: ORANGE,
      fontcolor: ORANGE,
      fillcolor: "#fb8f4426",
    },
    legend: ["□", ORANGE, "irreducible loop"],
  },
  back: { attributes: { color: BLUE, penwidth: 2 }, legend: ["→", BLUE, "back edge"] },
  handler: {
    attributes: { color: PURPLE, fontcolor: PURPLE, style: "dashed", arrowhead: "empty" },
    legend: ["→", PURPLE, "handler edge"],
  },
  unreachable: {
    attributes: { style: "dotted,rounded", color: GRAY, fontcolor: GRAY },
    legend: ["□", GRAY, "unreachable"],
  },
  killed: {
    attributes: { color: RED, fontcolor: RED, style: "dashed", penwidth: 2, arrowhead: "tee" },
    legend: ["×", RED, "killed edge"],
  },
  dead: {
    attributes: {
      style: "dashed,rounded,filled",
      color: RED,
      fontcolor: RED,
      fillcolor: "#ffebe9",
    },
    legend: ["■", RED, "dead block"],
  },
  stub: {
    attributes: {
      style: "filled",
      penwidth: 0,
      fillcolor: "#eaeef2",
      fontsize: 10,
      width: 0,
      height: 0,
      margin: "0.06,0.03",
    },
    legend: ["↓", MUTED_COLOR, "long edge, continued at the named block"],
  },
} satisfies Record<string, Style>;

export type StyleName = keyof typeof STYLES;

/** An edge that leaves a dead or unreachable block. */
export const FADED_EDGE: DotAttributes = { color: "#afb8c1", style: "dashed" };

/** Below the default `weight`, so that the path through the blocks stays straight and stubs move aside. */
export const STUB_EDGE_WEIGHT = 1;
