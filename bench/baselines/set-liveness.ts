// Liveness as a JavaScript tool writes it without a library: a worklist in postorder, and `Set`s.

export interface Variable {
  readonly id: number;
}

export interface Block {
  readonly id: number;
  readonly successors: Block[];
  readonly predecessors: Block[];
  readonly uses: Variable[];
  readonly defs: Set<Variable>;
}

export interface LiveSets {
  liveIn: Set<Variable>[];
  liveOut: Set<Variable>[];
}

function computePostorder(blocks: Block[]): Block[] {
  const order: Block[] = [];
  const nextSuccessorById = new Array<number>(blocks.length).fill(-1);
  for (const root of blocks) {
    if (nextSuccessorById[root.id] >= 0) continue;
    nextSuccessorById[root.id] = 0;
    for (const stack = [root]; stack.length > 0;) {
      const block = stack[stack.length - 1];
      if (nextSuccessorById[block.id] === block.successors.length) {
        order.push(stack.pop()!);
        continue;
      }
      const successor = block.successors[nextSuccessorById[block.id]++];
      if (nextSuccessorById[successor.id] >= 0) continue;
      nextSuccessorById[successor.id] = 0;
      stack.push(successor);
    }
  }
  return order;
}

/** The variables that are live into `block`, given those that are live out of it. */
export function computeLiveIn(block: Block, liveOut: Set<Variable>): Set<Variable> {
  const liveIn = new Set(block.uses);
  for (const variable of liveOut) if (!block.defs.has(variable)) liveIn.add(variable);
  return liveIn;
}

/** The results are indexed by `id`. */
export function computeLiveSets(blocks: Block[]): LiveSets {
  const liveIn = blocks.map(() => new Set<Variable>());
  const liveOut = blocks.map(() => new Set<Variable>());
  const worklist = new Set(computePostorder(blocks));
  for (const block of worklist) {
    worklist.delete(block);
    for (const successor of block.successors) {
      for (const variable of liveIn[successor.id]) liveOut[block.id].add(variable);
    }
    const variables = computeLiveIn(block, liveOut[block.id]);
    if (variables.size === liveIn[block.id].size) continue;
    liveIn[block.id] = variables;
    for (const predecessor of block.predecessors) worklist.add(predecessor);
  }
  return { liveIn, liveOut };
}
