import fc from "fast-check";
import { expect, test } from "vitest";
import { readDot, readGraphs, readLlvm } from "../../src/formats/index.js";
import { captureFormatError, readFile } from "./support.js";

const AMBIGUOUS = "The entry is ambiguous. Select one with --entry or the entry option.";

function readEntryName(text, options?) {
  const [{ blockNames, entry = 0 }] = readGraphs(text, undefined, options);
  return blockNames?.[entry] ?? entry;
}

test.each([
  ["digraph { root=b; entry -> b }", "b"],
  ["digraph { b [root=true]; entry -> b }", "b"],
  ['digraph { root=""; a -> b }', "a"],
  ["digraph { exit; Entry -> exit; dead -> exit }", "Entry"],
  ["digraph { done; start -> work -> start; work -> done }", "start"],
  ["digraph { a -> start }", "a"],
  ["digraph { a -> b -> a }", "a"],
  ["digraph { b -> c; a -> b }", "a"],
  ["digraph { a -> b; dead -> b; isolated }", "a"],
  ["digraph { a b }", "a"],
  [readFile("test/fixtures/dot/joern.dot"), "30"],
])("the entry of %j is %s", (text, name) => {
  expect(readEntryName(text)).toBe(name);
});

test.each([
  ["digraph { c; a -> c; b -> c }", '"a", "b"'],
  ["digraph { title; a -> b }", '"title", "a"'],
  [readFile("test/fixtures/dot/several-functions.dot"), '"1", "3", "4"'],
  [
    "digraph { z; {a b c d e f g h i j k l} -> z }",
    '"a", "b", "c", "d", "e", "f", "g", "h", "i", "j" and 2 more',
  ],
])("%j has no entry, and the error lists the candidates", (text, candidates) => {
  expect(captureFormatError(() => readDot(text))).toBe(
    `1: ${AMBIGUOUS} Candidates: ${candidates}.`,
  );
});

/** The documented rules, with one search for each question. */
function findEntryNaively(names, edges) {
  const collectReachable = (name, pairs) => {
    const visited = new Set([name]);
    for (const node of visited) for (const [from, to] of pairs) if (from === node) visited.add(to);
    return visited;
  };
  const reachesAll = (name) => collectReachable(name, edges).size === names.length;
  const sources = names.filter((name) => edges.every(([, to]) => to !== name));
  const [first] = names;
  const component = collectReachable(first, [...edges, ...edges.map(([from, to]) => [to, from])]);
  if (names.includes("start") && (sources.includes("start") || reachesAll("start"))) return "start";
  if (reachesAll(first)) return first;
  if (sources.length === 1 && reachesAll(sources[0])) return sources[0];
  if (sources.includes(first) && edges.every(([from]) => component.has(from))) return first;
  return undefined;
}

test("the inferred entry matches the naive rules", () => {
  const graphs = fc
    .shuffledSubarray(["a", "b", "c", "d", "start"], { minLength: 1 })
    .chain((names) => {
      const name = fc.constantFrom(...names);
      return fc.tuple(fc.constant(names), fc.array(fc.tuple(name, name), { maxLength: 6 }));
    });
  const matchesRules = ([names, edges]) => {
    const expected = findEntryNaively(names, edges);
    const statements = [...names, ...edges.map((edge) => edge.join("->"))];
    const adjacency = names.map((name) => [
      name,
      edges.filter(([from]) => from === name).map(([, to]) => to),
    ]);
    for (const text of [
      `digraph { ${statements.join(" ")} }`,
      JSON.stringify(Object.fromEntries(adjacency)),
      JSON.stringify({
        nodes: names,
        links: edges.map(([source, target]) => ({ source, target })),
      }),
    ]) {
      if (expected === undefined) expect(() => readGraphs(text)).toThrow(AMBIGUOUS);
      else expect(readEntryName(text)).toBe(expected);
    }
  };
  fc.assert(fc.property(graphs, matchesRules), { seed: 7, numRuns: 500 });
});

test.each([
  ["digraph { root=missing; a -> b }", "b", "b"],
  ["digraph { c; a -> c; b -> c }", "b", "b"],
  ['{"successors":[[1],[]],"entry":1,"blockNames":["a","b"]}', "a", "a"],
  ["[[1],[0]]", "1", 1],
  ["define void @f() {\n  br label %a\na:\n  ret void\n}\n", "a", "a"],
])("the entry option overrides the entry of %j", (text, entry, expected) => {
  expect(readEntryName(text, { entry })).toBe(expected);
});

test("the entry option must be the name of a block", () => {
  expect(captureFormatError(() => readDot("\ndigraph f { a }", { entry: "b" }))).toBe(
    '2: The entry "b" is not a block of "f".',
  );
  expect(() => readLlvm("", { entry: 1 as never })).toThrow("options.entry must be a string");
});

test("root=true on several nodes selects none of them", () => {
  expect(readDot("digraph { node [root=true]; a -> b; c -> a }")[0].entry).toBe(2);
});
