import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";
import * as blockflow from "../src/index";

const root = fileURLToPath(new URL("..", import.meta.url));

/** A user's program. In the checkout, "blockflow" is the built package. */
const PROGRAM = `
import * as blockflow from "blockflow";
import { alg } from "blockflow/compat/graphlib";
import "blockflow/compat/rtsao-scc";
import "blockflow/compat/strongly-connected-components";
import "blockflow/compat/toposort";
import { readDot, toCfg } from "blockflow/formats";

const cfg: blockflow.Cfg<string> = toCfg(readDot("digraph { a -> b }")[0]);
const trees: blockflow.DominatorTree<string>[] = [cfg].map(blockflow.dominators);
const error: alg.CycleException = new alg.topsort.CycleException();

// A program can construct or spread a result that has only fields.
const removal: blockflow.DeadCodeRemoval<string> = { cfg, removedBlocks: [], removedEdges: [] };
const merge: blockflow.BlockMerge<string> = { ...blockflow.mergeBlocks(cfg), chains: [] };
const emptyBlockRemoval: blockflow.EmptyBlockRemoval<string> = {
  cfg,
  removedBlocks: [],
  movedEdges: [{ from: "a", kind: "successor", index: 0, to: "b", via: "c" }],
  forward: (block) => block,
};
const insertion: blockflow.BlockInsertion<string> = { cfg, insertedBlocks: [], movedEdges: [] };
const dependence: blockflow.ControlDependence = { controllersOf: () => [] };
const depths: blockflow.StackDepths = { max: 0, at: () => 0 };
const chains: blockflow.BlockJson[][] = blockflow.mergeBlocks(cfg).toJSON().chains;

// Emitting the declaration of an inferred type needs a name for each of its parts.
export const inferred = {
  ${Object.keys(blockflow)
    .filter((name) => /^[a-z]/.test(name))
    .map((name) => `${name}: getResultTypes(blockflow.${name})`)},
  batch: blockflow.CfgBatch.from([]).toJSON(),
  alg: { ...alg },
};
declare function getResultTypes<Result>(
  call: (...parameters: never[]) => Result,
): [Result, Result extends { toJSON(): infer Json } ? Json : never];

// Exactly the run-time exports are values.
const values: Record<Exclude<keyof typeof blockflow, "default">, 0> = { ${Object.keys(blockflow).map((name) => `${name}: 0`)} };
`;

test("a strict program and the declarations that it imports type-check without Node's types", () => {
  const path = join(root, "program.mts");
  const options = {
    strict: true,
    declaration: true,
    module: ts.ModuleKind.Node16,
    lib: ["lib.es2022.d.ts"],
    types: [],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === path ? PROGRAM : ts.sys.readFile(name));
  const program = ts.createProgram([path], { ...options, skipDefaultLibCheck: true }, host);
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe("");
});

test("the published declarations name nothing of the bindings", () => {
  const directory = join(root, "dist/types");
  const declarations = readdirSync(directory, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".d.ts"))
    .map((path) => readFileSync(join(directory, path), "utf8"))
    .join("\n");
  expect(declarations).toContain("declare class Cfg<");
  expect(declarations.match(/\w+Handle\b|IntBuffer|BlockIndexMap|Segment|Kernels/g)).toBeNull();
});
