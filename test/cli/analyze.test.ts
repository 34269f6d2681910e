import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { compilerFiles, expectedByFile, readFile } from "../formats/support.js";
import { runBlockflow, COMMAND_PATH, FLOW_SAMPLE, createFixtureDirectory } from "./support.js";

const formatNames = (rows) => rows.map(({ file, name }) => `${file} ${name}`);

describe("results", () => {
  test("every compiler file has its compiler's counts, in the order given", () => {
    const { status, parseRows } = runBlockflow(["analyze", "--json", ...compilerFiles]);
    expect(parseRows().map(({ file, name, blocks, edges }) => [file, name, blocks, edges])).toEqual(
      compilerFiles.flatMap((file) =>
        expectedByFile[file].functions.map((counts) => [file, ...counts.slice(0, 3)]),
      ),
    );
    expect(status).toBe(0);
  });

  test("dominators, loops and nesting match LLVM's", () => {
    const path = "samples/corpus/llvm.ndjson.gz";
    const graphs = gunzipSync(readFileSync(path))
      .toString()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const rows = runBlockflow(["analyze", path, "--json", "--per-block", "idom"]).parseRows();
    expect(rows).toHaveLength(graphs.length);
    graphs.forEach(({ expect: llvm }, index) => {
      const { perBlock, irreducible, loops, maxLoopDepth } = rows[index];
      expect(perBlock.map(({ idom }) => idom ?? -1)).toEqual(llvm.idom);
      expect(irreducible).toBe(llvm.cycles.some(({ entries }) => entries.length > 1));
      if (irreducible) return;
      expect([loops, maxLoopDepth]).toEqual([llvm.cycles.length, Math.max(...llvm.loopDepth)]);
    });
  });

  test("the table is aligned and ends in a summary", () => {
    expect(runBlockflow(["analyze", FLOW_SAMPLE]).stdout).toBe(`\
  blocks    edges unreachable   loops  depth irreducible  function
${FLOW_SAMPLE}
       1        0           0       0      0          no  straight
       9       14           0       0      0          no  classify
      13       16           0       2      2          no  nested
       7        8           0       1      1         yes  into_loop
       2        2           0       1      1          no  forever
       2        1           1       0      0          no  dead_code

6 functions in 1 file: 34 blocks, 41 edges, 1 unreachable block, 4 loops, 1 irreducible function
`);
  });

  test("per-block columns use the blocks' names", () => {
    const { parseRows } = runBlockflow(["analyze", "--json", "--per-block", "all"], {
      input: "digraph { a -> b -> b -> c }",
    });
    expect(parseRows()[0].perBlock[1]).toEqual({
      block: "b",
      idom: "a",
      ipdom: "c",
      component: 1,
      reachable: true,
      loopDepth: 1,
      loopHeader: "b",
      irreducible: false,
    });
  });

  test("names cannot inject escape sequences", () => {
    const name = "\x1b[2J\n\x9b\u202e";
    const input = JSON.stringify({ name, successors: [[]], blockNames: [name] });
    for (const options of [["--per-block", "all"], ["--json"], ["-f", "x"], ["--kill", "x:y"]]) {
      const { stdout, stderr } = runBlockflow(["analyze", ...options], { input });
      expect(stdout + stderr).toContain("[2J");
      expect(stdout + stderr).toMatch(/^[ -~\n]*$/);
    }
    expect(runBlockflow(["analyze", "--json"], { input }).parseRows()[0].name).toBe(name);
  });
});

describe("deleting edges", () => {
  const runForDeadBlocks = (...args) =>
    runBlockflow(["analyze", "--json", ...args])
      .parseRows()
      .map((row) => row.dead);

  test("a loop with two entries becomes unreachable when both are deleted", () => {
    const first = [FLOW_SAMPLE, "-f", "into_loop", "--kill", "entry:if.then"];
    expect(runForDeadBlocks(...first)).toEqual([["if.then"]]);
    expect(runForDeadBlocks(...first, "--kill", "%if.end:%while.cond")).toEqual([
      ["if.then", "while.cond", "while.body", "größe", "while.end"],
    ]);
  });

  test("--kill deletes all the parallel edges, and --fold all the other successors", () => {
    const kind = ["samples/files/lib.mir-cfg.dot", "-f", "kind"];
    expect(runForDeadBlocks(...kind, "--kill", "bb0:bb3")).toEqual([["bb3"]]);
    expect(runForDeadBlocks(...kind, "--fold", "0:3")).toEqual([["bb1", "bb2"]]);
  });

  test("a name may contain a colon, and functions without the edge are unaffected", () => {
    expect(runForDeadBlocks("test/fixtures/labels.ll", "--kill", '1:a"b:')).toEqual([
      ['a"b:'],
      undefined,
    ]);
  });

  test("a missing edge is an error that lists the existing edges", () => {
    const { status, stderr } = runBlockflow([
      "analyze",
      FLOW_SAMPLE,
      "-f",
      "into_loop",
      "--kill",
      "entry:x",
    ]);
    expect(stderr).toContain("Block entry has edges to: if.then, if.end");
    expect(status).toBe(1);
  });
});

describe("options", () => {
  const input = "digraph f { a -> b; a -> c; x -> a } digraph g { p -> r; q -> r; s -> t }";

  test("repeated --function selects each name, and reports one that is unknown", () => {
    const args = ["analyze", FLOW_SAMPLE, "--json", "-f", "forever", "-f", "nested", "-f", "zz"];
    const { status, stderr, parseRows } = runBlockflow(args);
    expect(parseRows().map(({ name }) => name)).toEqual(["nested", "forever"]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^blockflow: No .* "zz"\..*\n$/)]);
  });

  test("an ambiguous entry is an error only in a selected function", () => {
    expect(runBlockflow(["analyze"], { input }).stderr).toContain("--entry");
    const { status, parseRows } = runBlockflow(["analyze", "--json", "-f", "f"], { input });
    expect([status, parseRows()[0].entry]).toEqual([0, "x"]);
  });

  test("--entry sets the entry for analyze and draw", () => {
    const args = ["-f", "g", "--entry", "q"];
    const { status, parseRows } = runBlockflow(["analyze", "--json", ...args], { input });
    expect([status, parseRows()]).toMatchObject([
      0,
      [{ entry: "q", unreachable: ["p", "s", "t"] }],
    ]);
    const dot = runBlockflow(["draw", ...args], { input }).stdout;
    expect(runBlockflow(["analyze", "--json"], { input: dot }).parseRows()[0].entry).toBe("q");
  });

  test.each([
    ["--kill", "a:b"],
    ["--kill", "%a:%b"],
    ["--fold", "a:c"],
  ])("--fold a:b with %s %s is an error", (option, edge) => {
    for (const subcommand of [["analyze", "--json"], ["draw"]]) {
      const args = [...subcommand, "-f", "f", "--fold", "a:b", option, edge];
      const { status, stdout, stderr } = runBlockflow(args, { input });
      expect(stderr).toContain(`--fold a:b contradicts ${option} ${edge}`);
      expect([status, stdout]).toEqual([1, ""]);
    }
  });
});

describe("input", () => {
  test("directories are traversed in order, with hidden and gzipped files, and without other files", () => {
    const cwd = createFixtureDirectory({
      "b/.f.dot": "digraph f { a }",
      "a.NDJSON.gz": gzipSync("[[]]\n\n[[0]]\n"),
      "c.json": "[[[]], [[]]]",
      "compile_commands.json": '[{"file":"a.c"}]',
      "a.c": "int x;",
    });
    const { status, parseRows, stderr } = runBlockflow(["analyze", ".", "--json"], { cwd });
    expect(formatNames(parseRows())).toEqual([
      "a.NDJSON.gz #1",
      "a.NDJSON.gz #2",
      "b/.f.dot f",
      "c.json #1",
      "c.json #2",
    ]);
    expect(stderr).toMatch(/^compile_commands.json: skipped/);
    expect(status).toBe(0);
  });

  test.each([FLOW_SAMPLE, "samples/files/flow.gcc-cfg.dot"])(
    "standard input may be %s, gzipped or not",
    (path) => {
      const fromFile = runBlockflow(["analyze", path, "--json"]).parseRows();
      for (const input of [readFile(path), gzipSync(readFile(path))]) {
        const { parseRows } = runBlockflow(["analyze", "--json"], { input });
        expect(parseRows()).toEqual(fromFile.map((row) => ({ ...row, file: "-" })));
      }
    },
  );

  test("each invalid file reports its name, line and cause, and the rest is analysed", () => {
    const cwd = createFixtureDirectory({
      "a.ll": "define void @f() {\n  br label %x\n}\ndefine void @g() {\n  ret void\n}\n",
      "b.ndjson": "[[]]\n[[9]]\n[[]]\n",
      "c.dot": "digraph {\n a -> b\n",
      "d.json.gz": gzipSync("[[1],[]]").subarray(0, 14),
      "e.ll": "",
      "f.gv": "digraph h { a }",
    });
    const { status, parseRows, stderr } = runBlockflow(["analyze", "missing.ll", ".", "--json"], {
      cwd,
    });
    expect(stderr.trim().split("\n")).toEqual([
      "missing.ll: Cannot be read: no such file or directory.",
      "a.ll:2: @f has no block %x to branch to.",
      "b.ndjson:2: successors[0][0] must be an integer from 0 to 0, got 9.",
      "c.dot:2: The graph has no closing brace.",
      "d.json.gz:1: The gzip data is corrupt: unexpected end of file.",
      "e.ll:1: The file is empty.",
    ]);
    expect(formatNames(parseRows())).toEqual(["a.ll g", "b.ndjson #1", "b.ndjson #3", "f.gv h"]);
    expect(status).toBe(1);
  });

  test("a JSON name with invalid UTF-8 is an error, unlike a correctly encoded U+FFFD", () => {
    const cwd = createFixtureDirectory({
      "a.ndjson": Buffer.from('[[]]\n{"name":"grün","successors":[[]]}', "latin1"),
      "b.json": '{"name":"\uFFFD","successors":[[]]}',
    });
    const { stderr, parseRows } = runBlockflow(["analyze", ".", "--json"], { cwd });
    expect(stderr).toMatch(/^a.ndjson:2: The name "gr\uFFFDn" is not UTF-8/);
    expect(formatNames(parseRows())).toEqual(["a.ndjson #1", "b.json \uFFFD"]);
  });

  test("an unknown function lists the most similar name first", () => {
    expect(runBlockflow(["analyze", FLOW_SAMPLE, "-f", "nestde"]).stderr).toContain(
      "Similar names: nested,",
    );
    const { status, stderr } = runBlockflow([
      "analyze",
      "samples/files/except.O1.ll",
      "-f",
      "retry",
    ]);
    expect(stderr).toContain("Similar names: _ZN3app5retryIiEET_S1_,");
    expect(status).toBe(1);
  });
});

describe("large input", () => {
  const padding = "x".repeat(1000);
  const lines = Array.from({ length: 25_000 }, (_, index) =>
    JSON.stringify({ successors: Array(1 + (index % 7)).fill([0]), padding }),
  );

  test("a pool gives the output of one thread, with the same lines in its errors", () => {
    const cwd = createFixtureDirectory({
      "a.ndjson": `${lines.join("\n")}\n[[1]]\n`,
      "b.ll": readFile(FLOW_SAMPLE),
      "c.dot": "digraph {",
    });
    const [one, three] = ["1", "3"].map((jobs) =>
      runBlockflow(["analyze", ".", "--jobs", jobs], { cwd }),
    );
    expect(one.stdout).toContain("25,006 functions in 2 files");
    expect(one.stderr).toMatch(/^a.ndjson:25001: .*\nc.dot:1: /);
    expect([three.stdout, three.stderr, three.status]).toEqual([one.stdout, one.stderr, 1]);
  });

  test("results are written before the input ends, and a closed pipe ends the command quietly", async () => {
    const child = spawn(process.execPath, [COMMAND_PATH, "analyze", "--json"]);
    let stderr = "";
    child.stderr.on("data", (text) => (stderr += text));
    child.stdin.on("error", () => {}).write(`${lines[0]}\n`);
    await once(child.stdout, "data");
    child.stdout.destroy();
    child.stdin.write(lines.join("\n"));
    const [status] = await once(child, "close");
    expect([status, stderr]).toEqual([0, ""]);
  });
});

test("a small LLVM file loads no dependency but the argument parser", () => {
  const cwd = createFixtureDirectory({
    "spy.cjs": "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')))",
  });
  const args = ["--require", `${cwd}/spy.cjs`, COMMAND_PATH, "analyze", FLOW_SAMPLE];
  const { stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(new Set(stderr.match(/(?<=node_modules[\\/])[^\\/]+/g))).toEqual(new Set(["commander"]));
});
