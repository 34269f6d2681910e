import { Cfg, computeLiveness, solveDataflow } from "blockflow";
import type { VariablesGraph } from "../../test/support/corpus";
import { computeLiveIn, computeLiveSets } from "../baselines/set-liveness";
import type { Block, Variable } from "../baselines/set-liveness";

export interface ObjectFunction {
  blocks: Block[];
  cfg: Cfg<Block>;
}

/** Solves liveness, and returns a function that lists a block's live-in variables. */
type LivenessSolver = (input: ObjectFunction) => (block: Block) => Iterable<Variable>;

function createCfg(blocks: Block[]): Cfg<Block> {
  return Cfg.from({ entry: blocks[0], blocks, successors: (block) => block.successors });
}

export function createObjectFunction(graph: VariablesGraph): ObjectFunction {
  const variables = Array.from({ length: graph.variableCount }, (_, id) => ({ id }));
  const blocks = graph.successors.map((_, id): Block => ({
    id,
    successors: [],
    predecessors: [],
    uses: graph.uses[id].map((variable) => variables[variable]),
    defs: new Set(graph.defs[id].map((variable) => variables[variable])),
  }));
  for (const block of blocks) {
    for (const target of graph.successors[block.id]) {
      block.successors.push(blocks[target]);
      blocks[target].predecessors.push(block);
    }
  }
  return { blocks, cfg: createCfg(blocks) };
}

function uniteSets(a: Set<Variable>, b: Set<Variable>): Set<Variable> {
  const union = new Set(a);
  for (const variable of b) union.add(variable);
  return union;
}

const solveWithCallbacks = (cfg: Cfg<Block>): ReturnType<LivenessSolver> => {
  const liveness = computeLiveness(cfg, {
    uses: (block) => block.uses,
    defs: (block) => block.defs,
  });
  return (block) => liveness.getLiveIn(block);
};

export const livenessSolvers = {
  baseline({ blocks }) {
    const { liveIn } = computeLiveSets(blocks);
    return (block) => liveIn[block.id];
  },
  callbacks: ({ cfg }) => solveWithCallbacks(cfg),
  callbacksWithCfg: ({ blocks }) => solveWithCallbacks(createCfg(blocks)),
  lattice({ cfg }) {
    const solution = solveDataflow(cfg, {
      direction: "backward",
      boundary: new Set<Variable>(),
      join: uniteSets,
      // Sets only grow, which the baseline relies on too.
      equals: (a, b) => a.size === b.size,
      transfer: computeLiveIn,
    });
    return (block) => solution.getIn(block) ?? [];
  },
} satisfies Record<string, LivenessSolver>;
