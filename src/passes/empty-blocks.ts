import * as bindings from "../../bindings";
import { IntBuffer, type EmptyBlockChanges, type Rewrite } from "../../bindings";
import type { BlockIndexMap } from "../graph/block-index-map";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { serializeCfg, type CfgJson } from "../graph/cfg-json";
import { decodeEdgeKind } from "../graph/edge-kind";
import { defineInspection, serializeBlock, serializeBlocks } from "../graph/inspection";
import type { BlockJson, Serializable } from "../graph/inspection";
import { createRewrittenCfg } from "../graph/rewrite";
import { validateBoolean, validateFunction, validateOptions } from "../validation/arguments";
import { formatValue } from "../validation/errors";
import type { RedirectedEdge } from "./insert-blocks";

export interface EmptyBlockOptions {
  /**
   * Also removes an empty block where that leaves two edges with the same ends and a different
   * `via`. Such edges need different phi operands, so this is for code without phis.
   */
  readonly allowParallelEdges?: boolean;
}

export interface MovedEdge<Block = number> extends RedirectedEdge<Block> {
  /** The last removed block on the path. The edge's phi operand in `to` is the one for this block. */
  readonly via: Block;
}

/**
 * Removes the blocks that `isEmpty` accepts, with their handler edges, and moves every edge and the
 * entry on to the first block that stays. O(blocks + edges).
 *
 * An empty block stays if it has no successor, if it is the earliest block of a cycle of empty ones,
 * or if removing it would give two edges with the same ends a different `via`.
 * @throws {RangeError} if an empty block has several successors.
 */
export function removeEmptyBlocks<Block>(
  cfg: Cfg<Block>,
  isEmpty: (block: Block) => boolean,
  options?: EmptyBlockOptions,
): EmptyBlockRemoval<Block> & Serializable<EmptyBlockRemovalJson> {
  const graph = getGraphHandle(cfg);
  const { blockMap } = cfg;
  validateFunction("isEmpty", isEmpty);
  if (options !== undefined) validateOptions("options", options);
  const allowParallelEdges = options?.allowParallelEdges ?? false;
  validateBoolean("allowParallelEdges", allowParallelEdges);

  const emptyBlocks = IntBuffer.acquire();
  for (let index = 0; index < blockMap.blockCount; index++) {
    const block = blockMap.getBlock(index);
    if (!isEmpty(block)) continue;
    const successorCount =
      bindings.getFirstHandler(graph, index) - bindings.getFirstEdge(graph, index);
    if (successorCount === 1) emptyBlocks.push(index);
    if (successorCount <= 1) continue;
    throw new RangeError(
      `isEmpty returned true for block ${formatValue(block)}, which has ${successorCount} ` +
        "successors. Fold the branch first, or keep the block.",
    );
  }
  const rewrite = bindings.removeEmptyBlocks(graph, emptyBlocks, allowParallelEdges);
  return new EmptyBlockRemovalResult(cfg, rewrite);
}

export interface EmptyBlockRemoval<Block = number> {
  readonly cfg: Cfg<Block>;
  /** In the order of the old graph's blocks. */
  readonly removedBlocks: Block[];
  readonly movedEdges: MovedEdge<Block>[];
  /** Where a jump to a block of the old graph leads now: to that block, unless it was removed. */
  readonly forward: (block: Block) => Block;
}

export interface EmptyBlockRemovalJson {
  cfg: CfgJson;
  removedBlocks: BlockJson[];
  movedEdges: MovedEdge<BlockJson>[];
}

class EmptyBlockRemovalResult<Block> implements EmptyBlockRemoval<Block> {
  static {
    defineInspection(this.prototype, "EmptyBlockRemoval");
  }

  readonly cfg: Cfg<Block>;
  readonly removedBlocks: Block[];
  readonly movedEdges: MovedEdge<Block>[];
  readonly forward: (block: Block) => Block;
  readonly #originalBlockMap: BlockIndexMap<Block>;

  constructor(original: Cfg<Block>, rewrite: Rewrite<EmptyBlockChanges>) {
    const { blockMap } = original;
    const { movedEdges, forwardByBlock } = rewrite.changes;
    this.cfg = createRewrittenCfg(original, rewrite);
    this.removedBlocks = blockMap.toBlocks(rewrite.removedBlocks);
    this.movedEdges = decodeMovedEdges(blockMap, movedEdges);
    this.forward = (block) => blockMap.getBlock(forwardByBlock[blockMap.getIndex(block)]);
    this.#originalBlockMap = blockMap;
  }

  toJSON(): EmptyBlockRemovalJson {
    const blockMap = this.#originalBlockMap;
    return {
      cfg: serializeCfg(blockMap, this.cfg),
      removedBlocks: serializeBlocks(blockMap, this.removedBlocks),
      movedEdges: this.movedEdges.map((edge) => serializeMovedEdge(blockMap, edge)),
    };
  }
}

function decodeMovedEdges<Block>(
  blockMap: BlockIndexMap<Block>,
  fields: readonly number[],
): MovedEdge<Block>[] {
  const edges: MovedEdge<Block>[] = [];
  for (let offset = 0; offset < fields.length; offset += 5) {
    edges.push({
      from: blockMap.getBlock(fields[offset]),
      kind: decodeEdgeKind(fields[offset + 1]),
      index: fields[offset + 2],
      to: blockMap.getBlock(fields[offset + 3]),
      via: blockMap.getBlock(fields[offset + 4]),
    });
  }
  return edges;
}

function serializeMovedEdge<Block>(
  blockMap: BlockIndexMap<Block>,
  edge: MovedEdge<Block>,
): MovedEdge<BlockJson> {
  return {
    ...edge,
    from: serializeBlock(blockMap, edge.from),
    to: serializeBlock(blockMap, edge.to),
    via: serializeBlock(blockMap, edge.via),
  };
}
