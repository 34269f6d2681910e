import { expect, test } from "vitest";
import { detectNonCfgFile } from "../../src/formats/dot/non-cfg.js";
import { readDot } from "../../src/formats/index.js";
import { toNamedEdges, readFile } from "./support.js";

const readFixture = (name) => readFile(`test/fixtures/dot/${name}`);

test("Clang's source-level CFG has Clang's block names, and starts at ENTRY", () => {
  const [graph] = readDot(readFixture("branches.clang-cfg.dot"));
  expect(graph.name).toBeUndefined();
  expect(graph.blockNames![graph.entry!]).toBe("B9");
  // Clang omits the edge from `if (0)` in B8 to its body, B7.
  expect(toNamedEdges(graph)).toEqual({
    B0: [],
    B1: ["B0"],
    B2: ["B4"],
    B3: ["B2"],
    B4: ["B3", "B1"],
    B5: ["B0"],
    B6: ["B5", "B4"],
    B7: ["B6"],
    B8: ["B6"],
    B9: ["B8"],
  });
});

test.each(["funclets.dot-cfg.dot", "funclets.mssa.dot"])("%s matches funclets.ll", (name) => {
  const [graph] = readDot(readFixture(name));
  expect(graph.blockNames).toEqual(["1", "3", "clean up", "outer"]);
  expect(toNamedEdges(graph)).toEqual({
    1: ["3", "!clean up"],
    3: [],
    "clean up": ["outer"],
    outer: [],
  });
});

test("LLVM's labels may end their lines with \\n", () => {
  const [graph] = readDot(readFixture("llvm-newline-labels.dot"));
  expect(graph.name).toBe("poll");
  expect(toNamedEdges(graph)).toEqual({ 0: ["1"], 1: ["3", "1"], 3: [] });
});

test.each([
  ['"{entry:\\l  ret void\\l}"', "entry"],
  ['"{%4:\\l4:        \\l  ret void\\l}"', "4"],
  ['"{bb.0.entry:\\l|  RET 0\\l}"', "bb.0.entry"],
  ['"{if.then : 0.5}"', "if.then"],
  ['"{ : 1.0}"', "Node0x10"],
  ['<<table><tr><td colspan="1">a&amp;b:<BR align="left"/>ret void</td></tr></table>>', "a&b"],
])("LLVM's label %s names the block %s", (label, name) => {
  expect(readDot(`digraph { Node0x10 [label=${label}] }`)[0].blockNames).toEqual([name]);
});

test.each([
  ["dom.funclets.dot", "dominator tree"],
  ["postdomonly.funclets.dot", "post-dominator tree"],
  ["funclets.ll.callgraph.dot", "call graph"],
  ["funclets.dot-cfg.dot", undefined],
  ["funclets.mssa.dot", undefined],
  ["branches.clang-cfg.dot", undefined],
])("%s is detected as %s", (name, kind) => {
  expect(detectNonCfgFile(readFixture(name))).toBe(kind);
});

test("a dominator tree does not take the name of its function", () => {
  const [{ name }] = readDot(readFixture("dom.funclets.dot"));
  expect(name).toBe("Dominator tree for 'funclets' function");
});

test("GCC's unescaped quotes in the name of a literal operator are accepted", () => {
  const text = readFile("samples/files/flow.gcc-cfg.dot").replaceAll("straight", 'operator""_km');
  expect(readDot(text)[0].name).toBe('operator""_km');
});

test("rustc's imaginary edges are successors", () => {
  const text = `digraph Mir_0_1 {
    bb0__0_1 -> bb1__0_1 [label="real"]; bb0__0_1 -> bb2__0_1 [label="imaginary"];
  }`;
  expect(toNamedEdges(readDot(text)[0])).toEqual({ bb0: ["bb1", "bb2"], bb1: [], bb2: [] });
});

test("each function of a SPIR-V module is a graph, without merge and continue edges", () => {
  const graphs = readDot(`digraph {
    legend_merge_src [label=""]; legend_merge_dest [label=""];
    legend_merge_src -> legend_merge_dest [label=" merge",style=dashed];
    5 [label="5\nFn main entry", shape=box]; 5 -> 6;
    6 [label="6"]; 6 -> 7; 6 -> 9 [style=dashed]; 6 -> 8 [style=dotted];
    7 [label="7"]; 7 -> 8;
    8 [label="8"]; 8 -> 6;
    9 [label="9"];
    12 [label="12\nFn helper entry", shape=box];
  }`);
  expect(graphs.map((graph) => [graph.name, graph.entry, toNamedEdges(graph)])).toEqual([
    ["main", undefined, { 5: ["6"], 6: ["7"], 7: ["8"], 8: ["6"], 9: [] }],
    ["helper", undefined, { 12: [] }],
  ]);
});

test.each(['"(METHOD,f)"', "<(METHOD,f)<SUB>1</SUB>>", "<METHOD, 1<BR/>f>", "<METHOD<BR/>f>"])(
  "Joern's node %s is the entry, even after dead code",
  (label) => {
    const [graph] = readDot(`digraph "f" {
      "7" [label = <RETURN, 3<BR/>return;>] "9" [label = <METHOD_RETURN, 1<BR/>void>]
      "4" [label = ${label}] "7" -> "9" "4" -> "9"
    }`);
    expect(graph.blockNames![graph.entry!]).toBe("4");
  },
);

test("Clang's CFG without labels does not start at its exit", () => {
  const text = 'digraph unnamed { Node0x1 [label="{}"]; Node0x2 [label="{}"]; Node0x2 -> Node0x1 }';
  expect(readDot(text)[0].entry).toBe(1);
});

test("the number of an unnamed entry does not depend on the order of the nodes", () => {
  const [{ blockNames }] = readDot(String.raw`digraph MSSA {
    Node0x1 [label="{\l|  br label %1\l}"]; Node0x3 [label="{\l|2:\l}"]; Node0x2 [label="{\l|1:\l}"];
  }`);
  expect(blockNames).toEqual(["0", "2", "1"]);
});
