import { dominators, reversePostorder, type Cfg } from "blockflow";

/**
 * The number of labelled blocks in Ramsey's "Beyond Relooper" translation of a reducible graph
 * without handlers, after removing each jump to what follows, and each block that is then unused.
 */
export function countPlainLabels(cfg: Cfg): number {
  const order = reversePostorder(cfg);
  const tree = dominators(cfg);
  const indexByBlock = new Map(order.map((block, index) => [block, index]));
  const compareBlocks = (a: number, b: number): number =>
    indexByBlock.get(a)! - indexByBlock.get(b)!;
  const getPredecessors = (block: number): number[] =>
    [...new Set(cfg.predecessors(block))].filter((source) => indexByBlock.has(source));
  const isMerge = cfg.blocks.map(
    (block) => getPredecessors(block).filter((from) => compareBlocks(from, block) < 0).length > 1,
  );

  // By block: the block that follows the code of its dominator subtree.
  const continuations = new Map<number, number | undefined>();
  const labelledBlocks = new Set<number>();
  for (const block of order) {
    const isHeader = getPredecessors(block).some((from) => compareBlocks(from, block) >= 0);
    const end = isHeader ? block : continuations.get(block);
    const children = tree.children(block);
    const merges = children.filter((child) => isMerge[child]).sort(compareBlocks);
    const next = merges[0] ?? end;
    for (const child of children) continuations.set(child, next);
    merges.forEach((merge, index) => continuations.set(merge, merges[index + 1] ?? end));
    for (const to of cfg.successors(block)) {
      if (isMerge[to] && to !== next && compareBlocks(block, to) < 0) labelledBlocks.add(to);
    }
  }
  return labelledBlocks.size;
}
