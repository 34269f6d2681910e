import { describe, expect, test } from "vitest";
import { readDot, readGraphs, readLlvm, writeJson } from "../../src/formats/index.js";
import { compilerFiles, readFile } from "./support.js";

const OPTIONS = { instructions: true };

function readFunction(path: string, name?: string) {
  const graphs = readGraphs(readFile(path), undefined, OPTIONS);
  return graphs.find((graph) => name === undefined || graph.name === name)!;
}

test.each(compilerFiles)("%s has text on request only, and the same graphs", (path) => {
  const graphs = readGraphs(readFile(path), undefined, OPTIONS);
  // The writer validates the lengths of both fields.
  expect(graphs.map(writeJson).every((json) => json.includes('"edgeLabels"'))).toBe(true);
  const shapes = graphs.map((graph) => ({
    ...graph,
    blockTexts: undefined,
    edgeLabels: undefined,
  }));
  expect(readGraphs(readFile(path))).toEqual(shapes);
});

describe("LLVM IR", () => {
  test("a block's text has no label, comment, debug record or metadata attachment", () => {
    const [graph] = readLlvm(
      `define void @f(i1 %c, i8 %x) personality ptr null {
  call void @g(ptr captures(ret: address) null) ; label %comment
    #dbg_value(i8 %x, !1, !DIExpression(), !2)
  br i1 %c, label %"a; switch b", label %1, !prof !3, !dbg !4
"a; switch b":                                    ; preds = %0
  switch i8 7, label %1 [ /* i8 0, label %1 */
    i8 -1, label %pad
    i8 5, label %1
  ]
  invoke void asm "br label %x", ""()
          to label %pad unwind label %pad
pad: ret void }`,
      OPTIONS,
    );
    expect(graph.blockTexts).toEqual([
      'call void @g(ptr captures(ret: address) null)\nbr i1 %c, label %"a; switch b", label %1',
      "switch i8 7, label %1 [\n  i8 -1, label %pad\n  i8 5, label %1\n]",
      'invoke void asm "br label %x", ""()\n  to label %pad unwind label %pad',
      "ret void",
    ]);
    expect(graph.edgeLabels).toEqual([
      ["true", "false"],
      ["default", "-1", "5"],
      ["", "unwind"],
      [],
    ]);
  });

  test("the text and labels equal those of LLVM's own picture of the function", () => {
    const expected = readFunction("samples/files/retry.dot-cfg.dot");
    const actual = readFunction("samples/files/except.O1.ll", expected.name);
    expect(actual.blockTexts).toEqual(expected.blockTexts);
    expect(actual.edgeLabels).toEqual(expected.edgeLabels);
  });

  test("the case values equal the ports of dot-cfg-only", () => {
    const expected = readFunction("test/fixtures/labels.dot-cfg-only.dot");
    expect(expected.edgeLabels).toContainEqual(["default", "0", "1", "2"]);
    const actual = readFunction("test/fixtures/labels.ll", expected.name);
    expect(actual.edgeLabels).toEqual(expected.edgeLabels);
  });
});

describe("DOT", () => {
  test("LLVM's edges after the 64th port have no label", () => {
    const [labels] = readFunction("test/fixtures/wide.dot-cfg-only.dot").edgeLabels!;
    expect(labels.slice(62, 66)).toEqual(["183", "186", "", ""]);
  });

  test("GCC's conditions and case values are those of the statements", () => {
    const { blockTexts, edgeLabels } = readFunction("samples/files/flow.gcc-cfg.dot", "classify");
    expect(blockTexts!.slice(0, 2)).toEqual(["", ""]);
    expect(blockTexts![3]).toBe("<L0>:\nemit (0);\ngoto <bb 9>; [INV]");
    expect(edgeLabels![2]).toEqual(["default", "-1", "9 ... 10, 32", "34", "123", "124"]);

    const intoLoop = readFunction("samples/files/flow.gcc-cfg.dot", "into_loop");
    const trueTarget = intoLoop.successors[2][intoLoop.edgeLabels![2].indexOf("true")];
    expect(intoLoop.blockTexts![2]).toMatch(new RegExp(`if .*\\n  goto <bb ${trueTarget}>`));
    expect(intoLoop.edgeLabels![2].toSorted()).toEqual(["false", "true"]);
  });

  test("rustc's table rows are lines", () => {
    const { blockTexts, edgeLabels } = readFunction("samples/files/lib.mir-cfg.dot", "eval");
    expect(blockTexts![0]).toBe("_2 = Vec::<i64>::new()");
    expect(blockTexts![1]).toBe("_3 = const 0_usize\ngoto");
    expect(edgeLabels![2]).toEqual(["success", "unwind"]);
  });

  test("Clang's conditional terminators have a true and a false edge", () => {
    const [graph] = readDot(
      String.raw`digraph unnamed {
        Node0x1 [shape=record,label="{ [B0 (EXIT)]\l}"];
        Node0x2 [shape=record,label="{ [B1 (ENTRY)]\l  1: x\l   T: while [B1.1]\l}"];
        Node0x2 -> Node0x2; Node0x2 -> Node0x1 }`,
      OPTIONS,
    );
    expect(graph.blockTexts).toEqual(["", "1: x\nT: while [B1.1]"]);
    expect(graph.edgeLabels).toEqual([[], ["true", "false"]]);
  });

  test.each([
    [String.raw`label="x = a | {b}\ly &lt; \"\\n\"\l"`, 'x = a | {b}\ny < "\\n"'],
    [String.raw`label="a:\n  goto \N"`, "  goto a"],
    [String.raw`label="\N"`, ""],
    ["", ""],
    [String.raw`shape=record label="{<top>x \< 1|y \| z}"`, "x < 1\ny | z"],
    ["label=<<b>x</b> &amp; y<br/>z>", "x & y\nz"],
  ])("a plain node with [%s] has the text %j", (attributes, text) => {
    const [graph] = readDot(`digraph { a [${attributes}]; a -> b }`, OPTIONS);
    expect(graph.blockTexts![0]).toBe(text);
  });

  test("edge labels follow their edges, with handlers last", () => {
    const dot = "digraph { a -> c [class=handler label=throws]; a -> b [label=yes]; a -> b }";
    expect(readDot(dot, OPTIONS)[0].edgeLabels![0]).toEqual(["yes", "", "throws"]);
  });
});
