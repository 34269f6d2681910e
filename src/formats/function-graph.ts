/** One function as plain data. Blocks are indices into `successors`. This is also the JSON format. */
export interface FunctionGraph {
  name?: string;
  successors: number[][];
  /** Exception edges: one list for each block. */
  handlers?: number[][];
  /** Defaults to 0. */
  entry?: number;
  /** One distinct name for each block. */
  blockNames?: string[];
  /** For pictures: each block's instructions, one on each line. */
  blockTexts?: string[];
  /** For pictures: for each block, a label for each successor and then each handler; `""` is none. */
  edgeLabels?: string[][];
}

/** Returns the name of `block`, which defaults to its index. */
export function getBlockName(graph: FunctionGraph, block: number): string {
  return graph.blockNames?.[block] ?? String(block);
}

/** Returns the targets of a block's edges: its successors, then its handlers. */
export function getTargets(graph: FunctionGraph, block: number): readonly number[] {
  const { successors, handlers } = graph;
  return handlers?.[block]?.length ? successors[block].concat(handlers[block]) : successors[block];
}

/** Creates a graph, omitting the fields that have their default value. */
export function createFunctionGraph(
  name: string | undefined,
  successors: number[][],
  handlers: number[][],
  entry: number,
  blockNames: string[],
): FunctionGraph {
  const graph: FunctionGraph = name === undefined ? { successors } : { name, successors };
  if (handlers.some((list) => list.length > 0)) graph.handlers = handlers;
  if (entry !== 0) graph.entry = entry;
  graph.blockNames = blockNames;
  return graph;
}

/** Appends `#2`, `#3` and so on to the later occurrences of a name. */
export function deduplicateNames(names: string[]): string[] {
  const originalNames = new Set(names);
  if (originalNames.size === names.length) return names;
  const lastSuffixByName = new Map<string, number>();
  return names.map((name) => {
    let suffix = (lastSuffixByName.get(name) ?? 0) + 1;
    while (suffix > 1 && originalNames.has(`${name}#${suffix}`)) suffix++;
    lastSuffixByName.set(name, suffix);
    return suffix === 1 ? name : `${name}#${suffix}`;
  });
}
