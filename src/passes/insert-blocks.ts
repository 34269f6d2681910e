import * as bindings from "../../bindings";
import type { Insertion } from "../../bindings";
import { Cfg, getGraphHandle } from "../graph/cfg";
import type { CfgJson } from "../graph/cfg-json";
import { decodeEdgeKind, type EdgeKind } from "../graph/edge-kind";
import { defineInspection, serializeBlock, serializeBlocks } from "../graph/inspection";
import type { BlockJson, Serializable } from "../graph/inspection";
import { validateFunction } from "../validation/arguments";
import { validateBlockCount, validateEdgeCount } from "../validation/limits";

/** The edge of `from` with this kind and index keeps its position, and now leads to `to`. */
export interface RedirectedEdge<Block = number> {
  readonly from: Block;
  readonly kind: EdgeKind;
  readonly index: number;
  readonly to: Block;
}

/**
 * Puts a new block on each critical edge: a successor edge from a block with several edges to a
 * block with several incoming ones. The start of the function counts as an edge into the entry.
 * `createBlock` runs once for each such edge, parallel ones too, in order. O(blocks + edges).
 * @throws {RangeError} if `createBlock` returns a block that exists.
 */
export function splitCriticalEdges<Block>(
  cfg: Cfg<Block>,
  createBlock: (from: Block, to: Block) => Block,
): BlockInsertion<Block> & Serializable<BlockInsertionJson> {
  const graph = getGraphHandle(cfg);
  validateFunction("createBlock", createBlock);
  const { blockMap } = cfg;
  const insertion = bindings.splitCriticalEdges(graph);
  return new BlockInsertionResult(cfg, insertion, (successor, index) =>
    createBlock(blockMap.getBlock(insertion.movedEdges[MOVED_EDGE_FIELD_COUNT * index]), successor),
  );
}

/**
 * Gives each loop with one entry a preheader, unless it has one: a block whose only edge leads to
 * the header, and is the only edge to the header from outside the loop. If the header was the
 * entry, the preheader is the new entry. `createBlock` runs in the order of `loops(cfg).all`.
 * Near-linear time.
 * @throws {RangeError} if `createBlock` returns a block that exists.
 */
export function insertPreheaders<Block>(
  cfg: Cfg<Block>,
  createBlock: (header: Block) => Block,
): BlockInsertion<Block> & Serializable<BlockInsertionJson> {
  const graph = getGraphHandle(cfg);
  validateFunction("createBlock", createBlock);
  return new BlockInsertionResult(cfg, bindings.insertPreheaders(graph), (header) =>
    createBlock(header),
  );
}

const MOVED_EDGE_FIELD_COUNT = 4;

export interface BlockInsertion<Block = number> {
  /** The old blocks in their order, then `insertedBlocks`. */
  readonly cfg: Cfg<Block>;
  /** In the order of creation. Each has one successor and no handlers. */
  readonly insertedBlocks: Block[];
  /** The old edges that now lead to an inserted block, in block order. */
  readonly movedEdges: RedirectedEdge<Block>[];
}

export interface BlockInsertionJson {
  cfg: CfgJson;
  insertedBlocks: BlockJson[];
  movedEdges: RedirectedEdge<BlockJson>[];
}

class BlockInsertionResult<Block> implements BlockInsertion<Block> {
  static {
    defineInspection(this.prototype, "BlockInsertion");
  }

  readonly cfg: Cfg<Block>;
  readonly insertedBlocks: Block[];
  readonly movedEdges: RedirectedEdge<Block>[] = [];

  constructor(
    original: Cfg<Block>,
    { graph, successors, movedEdges }: Insertion,
    createBlock: (successor: Block, index: number) => Block,
  ) {
    validateBlockCount(bindings.getBlockCount(graph));
    validateEdgeCount(bindings.getEdgeCount(graph));
    this.insertedBlocks = original.blockMap.toBlocks(successors).map(createBlock);
    const blockMap = original.blockMap.append(this.insertedBlocks, "The result of createBlock");
    this.cfg = Cfg.fromHandle(graph, blockMap);
    for (let offset = 0; offset < movedEdges.length; offset += MOVED_EDGE_FIELD_COUNT) {
      this.movedEdges.push({
        from: blockMap.getBlock(movedEdges[offset]),
        kind: decodeEdgeKind(movedEdges[offset + 1]),
        index: movedEdges[offset + 2],
        to: blockMap.getBlock(movedEdges[offset + 3]),
      });
    }
  }

  toJSON(): BlockInsertionJson {
    const { blockMap } = this.cfg;
    return {
      cfg: this.cfg.toJSON(),
      insertedBlocks: serializeBlocks(blockMap, this.insertedBlocks),
      movedEdges: this.movedEdges.map((edge) => ({
        ...edge,
        from: serializeBlock(blockMap, edge.from),
        to: serializeBlock(blockMap, edge.to),
      })),
    };
  }
}
