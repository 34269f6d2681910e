import { instance } from "@viz-js/viz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDot } from "../../src/formats/dot/parser.js";
import { readDot, readGraphs } from "../../src/formats/index.js";
import { captureFormatError, toNamedEdges } from "./support.js";

const graphviz = await instance();

/** Nodes as `[id, class]` in order, and sorted edges as `[from, to, class]`. */
function parseWithGraphviz(text) {
  const output = graphviz.renderString(text, { format: "dot_json", engine: "osage" });
  const { objects = [], edges = [], _subgraph_cnt: subgraphCount } = JSON.parse(output);
  return {
    nodes: objects.slice(subgraphCount).map((node) => [node.name, node.class ?? ""]),
    edges: edges
      .map((edge) => [objects[edge.tail].name, objects[edge.head].name, edge.class ?? ""])
      .sort(),
  };
}

function parseWithBlockflow(text) {
  const { nodeIds, attributesByNode, edges } = parseDot({ format: "dot", text, line: 1, index: 0 });
  return {
    nodes: nodeIds.map((id, node) => [id, attributesByNode[node].class ?? ""]),
    edges: edges
      .map((edge) => [nodeIds[edge.from], nodeIds[edge.to], edge.attributes.class ?? ""])
      .sort(),
  };
}

test.each([
  "digraph { a -> b -> c; c -> a; d }",
  "DiGraph { NODE [class=x] a -> {b c} -> SUBGRAPH s {d; e -> f} }",
  "strict digraph { a -> b; a -> b [class=handler]; b -> a }",
  "strict digraph { a -> b [key=k]; a -> b [key=l class=x]; a -> c [key=k]; a -> c [key=k class=y] }",
  "digraph { edge [key=k]; a -> b; a -> b }",
  "digraph { subgraph s { a b } c -> subgraph s {} }",
  "digraph { subgraph s { a } -> subgraph s { b } }",
  'digraph { a, b -> "c" + "d"; a:p:n -> a }',
  "digraph { 1 -> 1.0 -> 01; 9007199254740993 -> 9007199254740992; -.5->-1. 2x }",
  'digraph { /* } */ a [label="}\n\\""] // }\n# }\n a -> "x\\\ny" [label=<<b>}"</b>>] }',
  "digraph { größe -> 終 -> __proto__ -> Constructor [__proto__=x] }",
])("%j has the nodes and edges that Graphviz finds", (text) => {
  expect(parseWithBlockflow(text)).toEqual(parseWithGraphviz(text));
});

function createDotArbitrary(isStrict) {
  const join = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));
  const choose = fc.constantFrom;
  const space = choose(" ", "\n", "\t", " /* { */ ", ' // "\n', "\n# }\n");
  const id = choose("a", '"a"', "b", "c", "é", "1", "-1.5", '"node"', '"a" + "b"', "ab", '"q\\"}"');
  const node = join(id, choose("", "", ":p", ':"p":n'));
  // Graphviz lets a key add a second edge to a strict graph, but only from a subgraph.
  const keys = isStrict ? [] : ["key=k", "key=l"];
  const attribute = choose("class=x", 'class="y"', '"class"=z', "label=<<b>]</b>>", ...keys);
  const attributeList = join(
    choose("["),
    attribute,
    choose("]", ";]", ",color=red]", "][class=w]"),
  );
  const { body } = fc.letrec((tie) => ({
    body: fc
      .array(join(tie("statement"), choose("", ";"), space), { maxLength: 4 })
      .map((statements) => `{${statements.join("")}}`),
    operand: fc.oneof(
      { maxDepth: 3 },
      node,
      join(node, choose(","), node),
      join(choose("", "subgraph ", "subgraph s", "subgraph s", 'Subgraph "t"'), tie("body")),
    ),
    chain: fc.array(tie("operand"), { minLength: 1, maxLength: 3 }).map((ends) => ends.join("->")),
    statement: fc.oneof(
      tie("chain"),
      join(tie("chain"), attributeList),
      join(choose("node", "edge", "EDGE "), attributeList),
      choose("rankdir=LR", "graph [color=red]"),
    ),
  }));
  return join(choose(isStrict ? "strict digraph" : "digraph"), space, body);
}

test.each([false, true])("generated files match Graphviz, with strict=%s", (isStrict) => {
  const matchesGraphviz = (text) => {
    expect(parseWithBlockflow(text)).toEqual(parseWithGraphviz(text));
  };
  fc.assert(fc.property(createDotArbitrary(isStrict), matchesGraphviz), { seed: 11, numRuns: 300 });
});

test("invisible edges are omitted, and exactly the class handler marks a handler", () => {
  const text = `digraph {
    a -> b [class="x handler"]; { edge [style=invis]; a -> c } a -> a [class="no-handler"]; b -> c
  }`;
  expect(toNamedEdges(readDot(text, { entry: "a" })[0])).toEqual({
    a: ["a", "!b"],
    b: ["c"],
    c: [],
  });
});

test("a file may contain several graphs", () => {
  const graphs = readGraphs("// one\ndigraph f { a }\n\uFEFFdigraph g { b }\n/* end */\n");
  expect(graphs.map(({ name }) => name)).toEqual(["f", "g"]);
});

test("entities in the graph's id are decoded", () => {
  expect(readDot('digraph "&lt;global&#62;&#x21;&x;" { a }')[0].name).toBe("<global>!&x;");
});

test.each(['label="bb0__1_2 ["', "label=<fn_0_basic_block_0 [>", "/* bb0__1_2 [ */"])(
  "%s does not split a graph into functions",
  (statement) => {
    const text = `digraph { subgraph cluster_a { ${statement} a -> b } subgraph { c } b -> c }`;
    expect(readDot(text).map(toNamedEdges)).toEqual([{ a: ["b"], b: ["c"], c: [] }]);
  },
);

test("subgraphs nested 50,000 deep lose nothing", () => {
  const text = `digraph { a -> ${"{".repeat(50_000)} b -> c ${"}".repeat(50_000)} c -> d }`;
  expect(toNamedEdges(readDot(text)[0])).toEqual({ a: ["b", "c"], b: ["c"], c: ["d"], d: [] });
});

test.each([
  ["digraph {\n a -> ;\n}", '2: Invalid DOT at ";".'],
  ["digraph {\n a [label] }", '2: Invalid DOT at "] }".'],
  ["digraph {\n node }", '2: Invalid DOT at "}".'],
  ["digraph {\n a -> b.c }", '2: Invalid DOT at ".c }".'],
  ["digraph { a }\n\ndigraph {\n a -> b\n", "4: The graph has no closing brace."],
  ['digraph {\n a -> "b', '2: The file ends in the middle of a graph; parsing stopped at "\\"b".'],
  ["\ngraph { a -- b }", '2: A control-flow graph is directed: write "digraph", not "graph".'],
  ["digraph {\n a -- b }", '2: The edges of a digraph are written "->", not "--".'],
  ["digraph { }", "1: This graph has no nodes."],
  ["digraph { root=z; a }", '1: The entry "z" is not a node of the graph.'],
  ["digraph { a }\n}", '2: Invalid DOT at "}".'],
  ['digraph "gr\uFFFDn" { a }', '1: The name "gr\uFFFDn" is not UTF-8. Save the file as UTF-8.'],
])("%j throws FormatError", (text, message) => {
  expect(captureFormatError(() => readDot(text))).toBe(message);
});
