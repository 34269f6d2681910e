import graphlib from "graphlib";
import { expect, test } from "vitest";
import { readGraphs, readJson } from "../../src/formats/index.js";
import { captureFormatError } from "./support.js";

const LOOP = { successors: [[1], [2], [1]], blockNames: ["a", "b", "c"] };
const EDGES = [
  ["a", "b"],
  ["b", "c"],
  ["c", "b"],
];
const nodes = LOOP.blockNames.map((id) => ({ id }));
const links = EDGES.map(([source, target]) => ({ source, target }));
const indexLinks = LOOP.successors.map(([target], source) => ({ source, target }));

test.each([
  ["madge's adjacency object", { a: ["b"], b: ["c"], c: ["b"] }],
  ["networkx's edges", { directed: true, multigraph: false, graph: {}, nodes, edges: links }],
  ["networkx's links", { directed: true, graph: { name: "" }, nodes, links }],
  ["links by index", { nodes, links: indexLinks }],
  ["d3's named nodes", { nodes: nodes.map(({ id }) => ({ name: id })), links: indexLinks }],
  [
    "d3's resolved links",
    {
      nodes,
      links: indexLinks.map(({ source, target }) => ({
        source: nodes[source],
        target: nodes[target],
      })),
    },
  ],
])("reads %s in every layout", (_, value) => {
  const line = JSON.stringify(value);
  expect(readGraphs(JSON.stringify(value, null, 2))).toEqual([LOOP]);
  expect(readGraphs(`${line}\n${line}\n`)).toEqual([LOOP, LOOP]);
  expect(readGraphs(`[${line},${line}]`)).toEqual([LOOP, LOOP]);
});

test("reads graphlib's json.write, with its label and parallel edges, and without clusters", () => {
  const graph = new graphlib.Graph({ multigraph: true, compound: true }).setGraph("f");
  for (const [from, to] of EDGES) graph.setEdge(from, to);
  graph.setEdge("a", "b", undefined, "second").setParent("b", "cluster");
  expect(readJson(JSON.stringify(graphlib.json.write(graph)))).toEqual([
    { ...LOOP, name: "f", successors: [[1, 1], [2], [1]] },
  ]);
});

test.each([
  ['{"a":["b"]}', { successors: [[1], []], blockNames: ["a", "b"] }],
  ['{"5":[1],"1":[5]}', { successors: [[1], [0]], blockNames: ["5", "1"] }],
  ['{"b":[],"a":["b"]}', { successors: [[], [0]], blockNames: ["b", "a"], entry: 1 }],
  ['{"nodes":["edges"],"edges":[]}', { successors: [[1], []], blockNames: ["nodes", "edges"] }],
  ['{"__proto__":["toString"]}', { successors: [[1], []], blockNames: ["__proto__", "toString"] }],
  [
    '{"nodes":[{"id":1},{"id":0}],"edges":[{"source":1,"target":0}]}',
    { successors: [[1], []], blockNames: ["1", "0"] },
  ],
  [
    '{"graph":{"name":"f","root":[0,1]},"nodes":[{"id":[0,0]},{"id":[0,1]}],"edges":[]}',
    { name: "f", successors: [[], []], blockNames: ["[0,0]", "[0,1]"], entry: 1 },
  ],
])("%s has its blocks in file order", (text, graph) => {
  expect(readJson(text)).toEqual([graph]);
});

test.each([
  ['{"directed":false,"nodes":[{"id":0}],"links":[]}', "directed must be true"],
  ['{"options":{"directed":false},"nodes":[{"v":"a"}],"edges":[]}', "directed must be true"],
  [
    '{"nodes":[{"id":5},{"id":6}],"links":[{"source":5,"target":1}]}',
    "links[0].target must be the id of exactly one node, got 1.",
  ],
  ['{"nodes":["a","a"],"edges":[{"source":"a","target":"a"}]}', "edges[0].source must be the id"],
  ['{"nodes":[],"edges":[]}', "The graph is empty"],
  ['{"a":[18446744071578845184]}', "too large for a JSON number"],
  ['{"gr\uFFFDn":[]}', "is not UTF-8"],
  ['{"c":[],"a":["c"],"b":["c"]}', 'Candidates: "a", "b".'],
])("%s throws FormatError", (text, message) => {
  expect(captureFormatError(() => readJson(text))).toContain(message);
});

test("an empty edges array does not hide the links", () => {
  const text = '{"nodes":["a","b"],"edges":[],"links":[{"source":"a","target":"b"}]}';
  expect(readJson(text)[0].successors).toEqual([[1], []]);
});
