export interface Block {
  /** The block's index in the result of `createBlocks`. */
  id: number;
  successors: Block[];
  predecessors: Block[];
}

export function createBlocks(successorLists: number[][]): Block[];
export function computeReversePostorder(entry: Block): Block[];
export function computeDominators(entry: Block): (block: Block) => Block | undefined;
