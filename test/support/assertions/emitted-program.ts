// Runs the output of the example emitters in the engine, steered along a random walk of the graph.

import { deepStrictEqual } from "node:assert";
import { Cfg, type StructureOptions } from "blockflow";
import loadWabt from "wabt";
import { emitJavaScript } from "../../../examples/emitters/javascript";
import { emitWebAssembly } from "../../../examples/emitters/webassembly";
import type { Walk } from "../oracles/random-walk";
import type { ReferenceGraph } from "../reference-graph";

/** What `visit` returns when the walk has no more steps. */
const STOP_INDEX = -2;

let wabt: ReturnType<typeof loadWabt> | undefined;

function createCfg({ successors, handlers, entry }: ReferenceGraph): Cfg {
  return Cfg.fromSuccessors(successors, { handlers, entry });
}

/** Returns the `visit` that a program calls in each block, and that returns the edge to take. */
function createVisitor(walk: Walk, visited: number[]): (block: number) => number {
  return (block) => {
    visited.push(block);
    const edgeIndex = walk.edgeIndices[visited.length - 1] ?? STOP_INDEX;
    return visited.length === walk.blocks.length && edgeIndex >= 0 ? STOP_INDEX : edgeIndex;
  };
}

/** Asserts that the JavaScript visits the blocks and edges of each walk. Returns its length. */
export function assertJavaScriptWalks(
  graph: ReferenceGraph,
  walks: Walk[],
  options?: StructureOptions,
): number {
  const { successors, handlers } = graph;
  // The text is short, because a large graph takes long to compile.
  const source = emitJavaScript(
    createCfg(graph),
    {
      emitCode: (block) => [
        `if ((edge = visit(${block})) === ${STOP_INDEX}) return;`,
        ...(handlers[block].length > 0
          ? [`if (edge >= ${successors[block].length}) throw edge;`]
          : []),
      ],
      emitCondition: (block) => (successors[block].length === 2 ? "edge === 0" : "edge"),
      emitCopies: (from, to) => [`copy(${from}, ${to});`],
      emitHandlerIndex: (block) => `error - ${successors[block].length}`,
    },
    options,
  );
  const run = new Function("visit", "copy", `"use strict"; let edge;\n${source}`);
  for (const walk of walks) {
    const [visited, copies]: [number[], number[][]] = [[], []];
    run(createVisitor(walk, visited), (from: number, to: number) => copies.push([from, to]));
    deepStrictEqual(visited, walk.blocks);
    deepStrictEqual(
      copies,
      walk.blocks.slice(1).map((to, step) => [walk.blocks[step], to]),
    );
  }
  return source.length;
}

export async function assertWebAssemblyWalks(
  graph: ReferenceGraph,
  walks: Walk[],
  options?: StructureOptions,
): Promise<void> {
  const { parseWat } = await (wabt ??= loadWabt());
  const source = emitWebAssembly(
    createCfg(graph),
    {
      emitCode: (block) => [
        `(local.set $edge (call $visit (i32.const ${block})))`,
        `(if (i32.eq (local.get $edge) (i32.const ${STOP_INDEX})) (then return))`,
      ],
      emitEdgeIndex: () => "(local.get $edge)",
    },
    options,
  );
  const module = parseWat(
    "test.wat",
    `(module
    (import "test" "visit" (func $visit (param i32) (result i32)))
    (func (export "run") (local $edge i32) ${source}))`,
  );
  const compiled = new WebAssembly.Module(new Uint8Array(module.toBinary({}).buffer));
  module.destroy();
  for (const walk of walks) {
    const visited: number[] = [];
    const imports = { test: { visit: createVisitor(walk, visited) } };
    (new WebAssembly.Instance(compiled, imports).exports.run as () => void)();
    deepStrictEqual(visited, walk.blocks);
  }
}
