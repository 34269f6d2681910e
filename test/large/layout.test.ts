// The time of a layout is a benchmark. These tests check what bounds it, and that nothing is lost.

import { readFileSync } from "node:fs";
import { instance } from "@viz-js/viz";
import { expect, test } from "vitest";
import { readDot, readJson, writeDot } from "../../src/formats/index.js";
import { createLayoutGraphs } from "../support/generators/layout-graphs.js";

const graphviz = await instance();
const readSample = (name) => readJson(readFileSync(`samples/pictures/${name}.json`, "utf8"))[0];

test.each(createLayoutGraphs())("$name reads back from its picture", (graph) => {
  expect(readDot(writeDot(graph))).toMatchObject([graph]);
});

test.each(["guard-chain", "random-jumps", "re2c-scanner", "oniguruma-parser"])(
  "%s is laid out with every edge, and its edges cross a bounded number of rows",
  (name) => {
    const graph = readSample(name);
    const { objects, edges } = graphviz.renderJSON(writeDot(graph, { loopFrames: false }));
    const getY = (node) => Number(node.pos.split(",")[1]);
    const rows = [...new Set(objects.map(getY))].sort((a, b) => a - b);
    const getRow = (node) => rows.indexOf(getY(objects[node]));
    const spans = edges.map(({ tail, head }) => Math.abs(getRow(tail) - getRow(head)) - 1);
    expect(spans.reduce((sum, span) => sum + Math.max(0, span), 0)).toBeLessThanOrEqual(1000);

    // A stub's label is an arrow and the name of the target.
    const getName = (node) => objects[node].block ?? objects[node].label.replace(/^[↑↓] /, "");
    expect(edges.map(({ tail, head }) => `${getName(tail)} ${getName(head)}`).sort()).toEqual(
      graph.successors.flatMap((targets, from) => targets.map((to) => `${from} ${to}`)).sort(),
    );
  },
);

test("the target of stubs lists their sources, and a killed stub is marked", () => {
  const dot = writeDot(readSample("guard-chain"), { kill: [[7, 398]] });
  expect(dot).toMatch(/b398 \[.*from 0, 1 and \d+ more/);
  expect(dot).toMatch(/b7 -> s\d+ \[class="killed".*id="edge-7-398-0"/);
});

test("the heading says where loop frames are omitted", () => {
  const dot = writeDot(createLayoutGraphs().find(({ name }) => name === "deep nest")!);
  const frameCount = dot.split("subgraph cluster_").length - 1;
  expect(dot).toContain(`Loops of depth ${frameCount + 1} and more have no frame.`);
});
