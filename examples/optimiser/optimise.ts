import { EditableCfg, type Cfg } from "blockflow";
import type { Graph, Remarks } from "./graph";
import type { Block } from "./ir";
import { mergeStraightLineBlocks } from "./passes/block-merging";
import { propagateConstants } from "./passes/constants";
import { propagateCopies } from "./passes/copies";
import { removeDeadValues } from "./passes/dead-values";
import { bypassEmptyBlocks } from "./passes/empty-blocks";
import { threadJumps } from "./passes/jump-threading";
import { hoistLoopInvariants } from "./passes/loop-invariants";
import { addPreheaders } from "./passes/preheaders";
import { convertToSsa } from "./passes/ssa";

const PIPELINE: ((graph: Graph) => Remarks)[] = [
  convertToSsa,
  propagateConstants,
  propagateCopies,
  threadJumps,
  propagateConstants, // A threaded block has one predecessor, so its phis may be constant.
  addPreheaders,
  propagateCopies,
  removeDeadValues,
  hoistLoopInvariants,
  mergeStraightLineBlocks,
  bypassEmptyBlocks,
];

/** Edits the program's blocks in place, on one editable graph, and returns the final graph. */
export function optimiseProgram(
  program: Cfg<Block>,
  afterPass?: (passName: string, remarks: string[], graph: Graph) => void,
): Cfg<Block> {
  const graph = EditableCfg.from(program);
  for (const runPass of PIPELINE) {
    const remarks = [...runPass(graph)];
    afterPass?.(runPass.name, remarks, graph);
  }
  return graph.toCfg();
}
