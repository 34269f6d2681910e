// Queries on existing results, against the arrays that a program would otherwise keep itself.
import { Cfg, dominators } from "blockflow";
import { range } from "../../test/support/generators/random";
import { transposeLists } from "../../test/support/reference-graph";
import { computeDominators, createBlocks } from "../baselines/object-baseline.js";

/** One function, as plain arrays indexed by block number and as blockflow's objects. */
export interface QueryFixture {
  successors: number[][];
  predecessors: number[][];
  /** Each block's subtree of the dominator tree has the preorder numbers from start up to end. */
  subtreeStarts: number[];
  subtreeEnds: number[];
  cfg: Cfg<number>;
  tree: ReturnType<typeof dominators<number>>;
}

export function createQueryFixture(successors: number[][]): QueryFixture {
  const blocks = createBlocks(successors);
  const getIdom = computeDominators(blocks[0]);
  const children = transposeLists(
    blocks.map((block) => (block.id === 0 ? [] : [getIdom(block)!.id])),
  );
  const [subtreeStarts, subtreeEnds] = [range(blocks.length), range(blocks.length)];
  let visitedCount = 0;
  const numberSubtree = (block: number): void => {
    subtreeStarts[block] = visitedCount++;
    children[block].forEach(numberSubtree);
    subtreeEnds[block] = visitedCount;
  };
  numberSubtree(0);

  const cfg = Cfg.fromSuccessors(successors);
  const predecessors = transposeLists(successors);
  return { successors, predecessors, subtreeStarts, subtreeEnds, cfg, tree: dominators(cfg) };
}

type QueryLoop = (fixture: QueryFixture) => number;

function sumLists(lists: number[][]): number {
  let total = 0;
  for (let block = 0; block < lists.length; block++)
    for (const other of lists[block]) total += other;
  return total;
}

/** Each loop is written out, since a shared one would add an indirect call to every query. */
export const queryLoops: Record<
  string,
  { target: number; arrays: QueryLoop; blockflow: QueryLoop }
> = {
  "Loop over successors": {
    target: 0.7,
    arrays: ({ successors }) => sumLists(successors),
    blockflow: ({ cfg, successors: { length } }) => {
      let total = 0;
      for (let block = 0; block < length; block++)
        for (const to of cfg.successors(block)) total += to;
      return total;
    },
  },
  "Loop over predecessors": {
    target: 0.7,
    arrays: ({ predecessors }) => sumLists(predecessors),
    blockflow: ({ cfg, successors: { length } }) => {
      let total = 0;
      for (let block = 0; block < length; block++)
        for (const from of cfg.predecessors(block)) total += from;
      return total;
    },
  },
  "dominates, on each edge": {
    target: 0.8,
    arrays: ({ successors, subtreeStarts, subtreeEnds }) => {
      let backEdgeCount = 0;
      for (let from = 0; from < successors.length; from++) {
        for (const to of successors[from]) {
          const preorder = subtreeStarts[from];
          if (subtreeStarts[to] <= preorder && preorder < subtreeEnds[to]) backEdgeCount++;
        }
      }
      return backEdgeCount;
    },
    blockflow: ({ successors, tree }) => {
      let backEdgeCount = 0;
      for (let from = 0; from < successors.length; from++) {
        for (const to of successors[from]) if (tree.dominates(to, from)) backEdgeCount++;
      }
      return backEdgeCount;
    },
  },
};
