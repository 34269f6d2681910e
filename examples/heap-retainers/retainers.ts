import { Cfg, dominators } from "blockflow";
import type { Heap } from "./snapshot";

export interface Retainer {
  name: string;
  /** The bytes that would be freed along with this object. */
  retainedBytes: number;
  /** The nearest node through which every path from the root to this object passes. */
  dominatorName: string;
}

/** The `maxCount` JavaScript objects with the largest retained size, largest first. */
export function findLargestRetainers(heap: Heap, maxCount: number): Retainer[] {
  // An object retains what can be reached only through it: its subtree of the dominator tree.
  const tree = dominators(Cfg.fromCsr(heap.offsets, heap.targets));
  const nonRootNodes = tree.order().slice(1);

  // In reverse preorder, each subtree is summed before it is added to its parent.
  const retainedBytesByNode = heap.selfSizes.slice();
  for (const node of nonRootNodes.reverse())
    retainedBytesByNode[tree.idom(node)!] += retainedBytesByNode[node];

  return nonRootNodes
    .filter((node) => heap.getType(node) === "object")
    .sort((a, b) => retainedBytesByNode[b] - retainedBytesByNode[a])
    .slice(0, maxCount)
    .map((node) => ({
      name: heap.getName(node),
      retainedBytes: retainedBytesByNode[node],
      dominatorName: heap.getName(tree.idom(node)!) || "(root)",
    }));
}
