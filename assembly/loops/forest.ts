import { CsrGraph } from "../graph/csr-graph";
import { ForestField, NONE, UNREACHED } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { searchFromEntry } from "../traversal/depth-first";
import { DfsTree } from "../traversal/dfs-tree";
import { LoopForestBuilder } from "./havlak";

/** Loops are numbered in the preorder of their headers, so a parent precedes its children. */
@unmanaged
export class LoopForest extends PackedRecord {
  /** Each block's innermost loop; `NONE` outside loops, `UNREACHED` for an unreachable block. */
  @inline
  get loopByBlock(): IntArray {
    return this.getArray(ForestField.LoopByBlock);
  }

  /** By loop: its header block. */
  @inline
  get header(): IntArray {
    return this.getArray(ForestField.Header);
  }

  /** By loop: the enclosing loop, or `NONE`. */
  @inline
  get parent(): IntArray {
    return this.getArray(ForestField.Parent);
  }

  /** By loop: its nesting depth, from 1. */
  @inline
  get depth(): IntArray {
    return this.getArray(ForestField.Depth);
  }
}

export function computeLoopForest(graph: CsrGraph): LoopForest {
  return buildLoopForest(searchFromEntry(graph));
}

/** O(edges × log blocks) in the worst case. */
export function buildLoopForest(tree: DfsTree): LoopForest {
  const builder = LoopForestBuilder.findLoops(tree);
  const enclosingHeader = builder.enclosingHeaderByNode;
  const headerNodes = builder.headerNodes;
  const loopCount = headerNodes.length;
  const blockByPreorder = tree.blockByPreorder;
  // By node: the loop of which it is the header, or `NONE`.
  const loopByHeader = scratch.allocateFilled(tree.reachedCount + 1, NONE);

  const forest = scratch.allocateRecord<LoopForest>(ForestField.Count);
  forest.set(ForestField.IsReducible, i32(builder.isReducible));
  const loopByBlock = scratch.allocateFilled(tree.blockCount, UNREACHED);
  forest.attach(ForestField.LoopByBlock, loopByBlock);
  const header = forest.attach(ForestField.Header, scratch.allocateArray(loopCount));
  const parent = forest.attach(ForestField.Parent, scratch.allocateArray(loopCount));
  const depth = forest.attach(ForestField.Depth, scratch.allocateArray(loopCount));
  for (let loop = 0; loop < loopCount; loop++) {
    const node = headerNodes[loopCount - 1 - loop];
    loopByHeader[node] = loop;
    header[loop] = blockByPreorder[node];
    parent[loop] = loopByHeader[enclosingHeader[node]];
    depth[loop] = parent[loop] == NONE ? 1 : depth[parent[loop]] + 1;
  }
  for (let node = tree.reachedCount; node > 0; node--) {
    // A header's own loop has a greater number than the enclosing loop.
    loopByBlock[blockByPreorder[node]] = max(
      loopByHeader[node],
      loopByHeader[enclosingHeader[node]],
    );
  }
  return forest;
}
