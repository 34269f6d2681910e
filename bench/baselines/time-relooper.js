// A worker that times Binaryen's Relooper. It receives a graph as successor lists with the entry 0,
// and replies with the nanoseconds that `renderAndDispose` took. Creating the blocks and branches
// through Binaryen's JavaScript API is not timed.

import { parentPort } from "node:worker_threads";
import binaryen from "binaryen";

const LABEL_LOCAL = 0;

/** Adds the graph to a new Relooper, which allows only one branch for each pair of blocks. */
function buildRelooper(module, successors) {
  const relooper = new binaryen.Relooper(module);
  const createCondition = () => module.global.get("condition", binaryen.i32);
  const blocks = successors.map((targets, index) => {
    const code = module.drop(module.i32.const(index));
    return targets.length > 2
      ? relooper.addBlockWithSwitch(code, createCondition())
      : relooper.addBlock(code);
  });
  successors.forEach((targets, from) => {
    const [defaultTarget, otherTarget = defaultTarget] = targets;
    if (targets.length > 2) {
      const caseIndices = new Map(targets.map((to) => [to, []]));
      targets.forEach((to, index) => to !== defaultTarget && caseIndices.get(to).push(index));
      for (const [to, indices] of caseIndices) {
        relooper.addBranchForSwitch(blocks[from], blocks[to], indices, 0);
      }
    } else if (targets.length > 0) {
      if (otherTarget !== defaultTarget) {
        relooper.addBranch(blocks[from], blocks[otherTarget], createCondition(), 0);
      }
      relooper.addBranch(blocks[from], blocks[defaultTarget], 0, 0);
    }
  });
  return { relooper, entry: blocks[0] };
}

function timeRender(successors) {
  const module = new binaryen.Module();
  const { relooper, entry } = buildRelooper(module, successors);
  const start = process.hrtime.bigint();
  relooper.renderAndDispose(entry, LABEL_LOCAL);
  const elapsed = Number(process.hrtime.bigint() - start);
  module.dispose();
  return elapsed;
}

parentPort.on("message", (successors) => parentPort.postMessage(timeRender(successors)));
parentPort.postMessage("ready");
