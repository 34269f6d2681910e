// Emits one function as JavaScript and as WebAssembly, and runs both. It counts the steps of the
// Collatz sequence, in a loop that is entered at either `odd` or `even`, and so is irreducible.

import { Cfg } from "blockflow";
import loadWabt from "wabt";
import { emitJavaScript } from "./javascript";
import { emitWebAssembly } from "./webassembly";

const START_VALUE = 27;

interface Block {
  successors: string[];
  javascript: { code?: string[]; condition?: string };
  webassembly: { code?: string[]; edgeIndex?: string };
}

const countStep = "(local.set $steps (i32.add (local.get $steps) (i32.const 1)))";
const parityTest: Block = {
  successors: ["even", "odd"],
  javascript: { condition: "n % 2 === 0" },
  webassembly: { edgeIndex: "(i32.rem_u (local.get $n) (i32.const 2))" },
};
const blocks: Record<string, Block> = {
  entry: parityTest,
  odd: {
    successors: ["even"],
    javascript: { code: ["n = 3 * n + 1;", "steps++;"] },
    webassembly: {
      code: [
        "(local.set $n (i32.add (i32.mul (local.get $n) (i32.const 3)) (i32.const 1)))",
        countStep,
      ],
    },
  },
  even: {
    successors: ["done", "next"],
    javascript: { code: ["n /= 2;", "steps++;"], condition: "n === 1" },
    webassembly: {
      code: ["(local.set $n (i32.div_u (local.get $n) (i32.const 2)))", countStep],
      edgeIndex: "(i32.ne (local.get $n) (i32.const 1))",
    },
  },
  next: parityTest,
  done: { successors: [], javascript: {}, webassembly: { code: ["(local.get $steps)"] } },
};
const cfg = Cfg.from({ entry: "entry", successors: (name) => blocks[name].successors });

const javascript = emitJavaScript(cfg, {
  emitCode: (name) => blocks[name].javascript.code ?? [],
  emitCondition: (name) => blocks[name].javascript.condition!,
  emitReturn: () => "return steps;",
});
const runJavaScript = new Function("n", `let steps = 0;\n${javascript}`);

const webassembly = emitWebAssembly(cfg, {
  emitCode: (name) => blocks[name].webassembly.code ?? [],
  emitEdgeIndex: (name) => blocks[name].webassembly.edgeIndex!,
});
const signature = '(export "run") (param $n i32) (result i32) (local $steps i32)';
const wabt = await loadWabt();
const module = wabt.parseWat("collatz.wat", `(module (func ${signature} ${webassembly}))`);
const { instance } = await WebAssembly.instantiate(new Uint8Array(module.toBinary({}).buffer));
const runWebAssembly = instance.exports.run as (n: number) => number;

console.log(`${javascript}\n\n${webassembly}\n`);
console.log(`JavaScript: ${START_VALUE} reaches 1 in ${runJavaScript(START_VALUE)} steps.`);
console.log(`WebAssembly: ${START_VALUE} reaches 1 in ${runWebAssembly(START_VALUE)} steps.`);
