import { instance } from "@viz-js/viz";
import { describe, expect, test } from "vitest";
import { readDot, readGraphs, writeDot } from "../../src/formats/index.js";
import { readFile } from "./support.js";

const graphviz = await instance();
const computeLayout = (dot) => graphviz.renderJSON(dot);

describe("writing DOT", () => {
  // 1 to 3 are a loop around the self loop at 2. 4 and 5 can both be entered. Nothing reaches 7.
  const graph = {
    name: "f",
    successors: [[1], [2], [2, 3], [1, 4, 5], [5], [4], [], [6, 6]],
    handlers: [[], [6], [], [], [], [], [], []],
  };
  const classes = (items) =>
    Object.fromEntries(items.filter((item) => item.class).map((item) => [item.id, item.class]));

  test("loops nest, and each kind of block and edge has its class", () => {
    const { objects, edges } = computeLayout(writeDot(graph));
    expect(classes([...objects, ...edges])).toEqual({
      "block-0": "entry",
      "block-7": "unreachable",
      "loop-1": "loop",
      "loop-2": "loop",
      "loop-4": "irreducible",
      "edge-2-2-0": "back",
      "edge-3-1-0": "back",
      "edge-1-6-0": "handler",
    });
    const outer = objects.find(({ id }) => id === "loop-1");
    expect(outer.nodes.map((node) => objects[node].label)).toEqual(["1", "2", "3"]);
    expect(outer.subgraphs.map((inner) => objects[inner].id)).toEqual(["loop-2"]);
    expect(new Set(edges.map(({ id }) => id)).size).toBe(12);
  });

  test("a kill marks its edges and the dead, and the loops are those that remain", () => {
    const { objects, edges } = computeLayout(
      writeDot(graph, {
        kill: [
          [3, 4],
          [1, 6],
        ],
      }),
    );
    expect(classes([...objects, ...edges])).toMatchObject({
      "edge-3-4-0": "killed",
      "edge-1-6-0": "handler killed",
      "block-6": "dead",
      "block-7": "unreachable",
      "loop-5": "loop",
      "edge-4-5-0": "back",
    });
    expect(() => writeDot(graph, { kill: [[1, 6, "successor"]] })).toThrow(RangeError);
  });

  test.each([
    ["dominators", ["0 1", "0 2", "0 3"]],
    ["post-dominators", ["(exit) 3", "3 0", "3 1", "3 2"]],
  ] as const)("the %s of a diamond", (view, tree) => {
    const { objects, edges } = computeLayout(
      writeDot({ successors: [[1, 2], [3], [3], []] }, { view }),
    );
    expect(
      edges.map(({ tail, head }) => `${objects[tail].label} ${objects[head].label}`).sort(),
    ).toEqual(tree);
  });

  test.each([
    '"]; x -> y; //',
    "<script>alert(1)</script>",
    "a\\",
    "\\N \\G \\l",
    "&amp; &nope; ]]> -->",
    "{a|b}",
  ])("the name %j stays text", (name) => {
    const named = { name, successors: [[]], blockNames: [name] };
    const svg = graphviz.renderString(writeDot(named), { format: "svg" });
    const entities = { lt: "<", gt: ">", amp: "&", quot: '"' };
    const texts = [...svg.matchAll(/<text[^>]*>([^<]*)<\/text>/g)].map(([, text]) =>
      text.replace(/&#?(\w+);/g, (_, code) => entities[code] ?? String.fromCharCode(code)),
    );
    expect(texts.filter((text) => text === name)).toHaveLength(2);
    expect(svg).not.toMatch(/<script|&nope;/);
    expect(readDot(writeDot(named))).toEqual([named]);
  });

  test("a picture reads back as the graph that it shows", () => {
    for (const original of readGraphs(readFile("samples/files/except.O1.ll"))) {
      const moved = { ...original, entry: original.successors.length - 1 || undefined };
      expect(readDot(writeDot(moved))).toEqual([moved]);
    }
  });
});
