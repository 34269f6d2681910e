import { editable, EdgeKindCode, NONE, UNREACHED, type EditableGraphHandle } from "../../bindings";
import { Cfg, getGraphHandle } from "../graph/cfg";
import type { CfgJson } from "../graph/cfg-json";
import { createAbsentEdgeError } from "../graph/edge-errors";
import { encodeEdgeKind, type EdgeKind } from "../graph/edge-kind";
import { createInstanceId, defineInspection } from "../graph/inspection";
import { MAX_BLOCK_COUNT, validateBlockCount, validateEdgeCount } from "../validation/limits";
import { EditableBlockMap } from "./editable-block-map";
import { validateMerge } from "./merge-validation";

/** Fewer removed blocks than this are not worth compacting. */
const MIN_COMPACTED_COUNT = 64;

export interface UnreachableRemoval<Block> {
  /** In block order. */
  removedBlocks: Block[];
  /** One pair wherever a block `to` that remains has lost `from` as a predecessor. */
  removedEdges: [from: Block, to: Block][];
}

/**
 * A control-flow graph that is edited in place. Reachability and dominators are exact after every
 * edit, and there is nothing to dispose.
 *
 * An edit costs about what it changes in the dominator tree. At worst, the edits between two
 * queries together cost a few rebuilds. Among parallel edges, an edit chooses the first. `newBlock`
 * may be omitted where blocks are numbers, and is then greater than every number used so far.
 *
 * A method throws a `TypeError` or `RangeError`, and changes nothing, for a block or an edge that
 * is not in the graph, a `newBlock` that is, a graph past the limits of `Cfg`, or lack of memory.
 */
export class EditableCfg<Block = number> {
  static {
    defineInspection(this.prototype, "EditableCfg");
  }

  private readonly instanceId = createInstanceId();
  #graph: EditableGraphHandle;
  readonly #blockMap: EditableBlockMap<Block>;
  readonly #entry: Block;

  private constructor(cfg: Cfg<Block>) {
    this.#graph = editable.create(getGraphHandle(cfg));
    this.#blockMap = new EditableBlockMap(cfg.blockMap);
    this.#entry = cfg.entry;
  }

  /** A copy of `cfg`, which does not change. Near-linear time. */
  static from<Block>(cfg: Cfg<Block>): EditableCfg<Block> {
    return new EditableCfg(cfg);
  }

  get entry(): Block {
    return this.#entry;
  }

  /** The number of blocks, unreachable ones included. */
  get blockCount(): number {
    return this.#blockMap.indexCount - this.#blockMap.removedCount;
  }

  /** Edges of both kinds, counting parallel edges one by one. */
  get edgeCount(): number {
    return editable.getEdgeCount(this.#graph);
  }

  /** Whether `block` is in the graph, reachable or not. */
  has(block: Block): boolean {
    return this.#blockMap.findIndex(block) !== NONE;
  }

  /** Adds a block with no edges, which is unreachable, and returns it. */
  addBlock(newBlock?: Block): Block {
    const block = this.prepareNewBlock(newBlock);
    this.reserve(1, 0);
    editable.addBlock(this.#graph);
    return this.#blockMap.append(block);
  }

  /** Redirects the edge to a new block, whose one successor is `to`, and returns that block. */
  splitEdge(from: Block, to: Block, newBlock?: Block, kind: EdgeKind = "successor"): Block {
    const block = this.prepareNewBlock(newBlock);
    const source = this.#blockMap.getIndex(from, "from");
    const target = this.#blockMap.getIndex(to, "to");
    const kindCode = encodeEdgeKind(kind);
    this.reserve(1, 1);
    if (!editable.splitEdge(this.#graph, source, target, kindCode)) {
      throw createAbsentEdgeError(this, from, to, kind);
    }
    return this.#blockMap.append(block);
  }

  /**
   * Gives all successors of `block` to a new block, which becomes its only successor, and returns
   * that block. Both have the handlers. It costs the edges and the children of `block`.
   */
  splitBlock(block: Block, newBlock?: Block): Block {
    const secondHalf = this.prepareNewBlock(newBlock);
    const index = this.#blockMap.getIndex(block, "block");
    this.reserve(1, 1 + editable.countHandlers(this.#graph, index));
    editable.splitBlock(this.#graph, index);
    return this.#blockMap.append(secondHalf);
  }

  /** Appends `to` to the successors or the handlers of `from`. */
  addEdge(from: Block, to: Block, kind: EdgeKind = "successor"): void {
    const source = this.#blockMap.getIndex(from, "from");
    const target = this.#blockMap.getIndex(to, "to");
    const kindCode = encodeEdgeKind(kind);
    this.reserve(0, 1);
    editable.addEdge(this.#graph, source, target, kindCode);
  }

  /** Removes one edge. The later edges of `from` shift down. */
  removeEdge(from: Block, to: Block, kind: EdgeKind = "successor"): void {
    const source = this.#blockMap.getIndex(from, "from");
    const target = this.#blockMap.getIndex(to, "to");
    if (!editable.removeEdge(this.#graph, source, target, encodeEdgeKind(kind))) {
      throw createAbsentEdgeError(this, from, to, kind);
    }
  }

  /** Makes one edge lead to `newTarget`. It keeps its index among the edges of `from`. */
  redirectEdge(from: Block, to: Block, newTarget: Block, kind: EdgeKind = "successor"): void {
    const source = this.#blockMap.getIndex(from, "from");
    const target = this.#blockMap.getIndex(to, "to");
    const newIndex = this.#blockMap.getIndex(newTarget, "newTarget");
    if (!editable.redirectEdge(this.#graph, source, target, newIndex, encodeEdgeKind(kind))) {
      throw createAbsentEdgeError(this, from, to, kind);
    }
  }

  /**
   * The inverse of `splitBlock`: `block` takes the successors of its successor, which is removed
   * and returned. It costs the edges and the children of that successor.
   * @throws {RangeError} unless `block` has exactly one successor, and that is another block than
   * `block` and the entry, has no other incoming edge, and has the same handlers.
   */
  mergeWithSuccessor(block: Block): Block {
    const blockMap = this.#blockMap;
    const index = blockMap.getIndex(block, "block");
    const successor = validateMerge(this, blockMap.getBlock(index));
    const successorIndex = blockMap.findIndex(successor);
    editable.mergeWithSuccessor(this.#graph, index, successorIndex);
    blockMap.remove(successorIndex);
    return successor;
  }

  /** Removes the unreachable blocks and their edges. It costs what it removes. */
  removeUnreachable(): UnreachableRemoval<Block> {
    const blockMap = this.#blockMap;
    const { blocks, endpoints } = editable.removeUnreachable(this.#graph);
    for (const index of blocks) blockMap.remove(index);
    const removedEdges: [Block, Block][] = [];
    for (let index = 0; index < endpoints.length; index += 2) {
      removedEdges.push([
        blockMap.getBlock(endpoints[index]),
        blockMap.getBlock(endpoints[index + 1]),
      ]);
    }
    return { removedBlocks: blockMap.toBlocks(blocks), removedEdges };
  }

  /** The targets of the block's successor edges, in order. */
  successors(block: Block): Block[] {
    return this.collectTargets(block, EdgeKindCode.Successor);
  }

  /** The targets of the block's handler edges, in order. */
  handlers(block: Block): Block[] {
    return this.collectTargets(block, EdgeKindCode.Handler);
  }

  /** One item for each edge of either kind into `block`, in block order, unreachable ones included. */
  predecessors(block: Block): Block[] {
    const index = this.#blockMap.getIndex(block, "block");
    return this.#blockMap.toBlocks(editable.collectEdgeSources(this.#graph, index));
  }

  /** Whether the entry reaches `block` by edges of either kind. */
  isReachable(block: Block): boolean {
    return editable.queryIdom(this.#graph, this.#blockMap.getIndex(block, "block")) !== UNREACHED;
  }

  /** The immediate dominator; `undefined` for the entry and for an unreachable block. */
  idom(block: Block): Block | undefined {
    const index = this.#blockMap.getIndex(block, "block");
    return this.#blockMap.getBlockOrUndefined(editable.queryIdom(this.#graph, index));
  }

  /** Reflexive, and false if either block is unreachable. Amortized polylogarithmic time. */
  dominates(dominator: Block, block: Block): boolean {
    const dominatorIndex = this.#blockMap.getIndex(dominator, "dominator");
    const blockIndex = this.#blockMap.getIndex(block, "block");
    return editable.queryDominance(this.#graph, dominatorIndex, blockIndex);
  }

  /**
   * The blocks that `block` immediately dominates, by decreasing postorder number. After an edit,
   * finding that order searches each child's subtree that has an edge to another child.
   */
  children(block: Block): Block[] {
    const index = this.#blockMap.getIndex(block, "block");
    return this.#blockMap.toBlocks(editable.collectChildren(this.#graph, index));
  }

  /** The nearest block that dominates both, if both are reachable. It costs what `dominates` does. */
  commonDominator(a: Block, b: Block): Block | undefined {
    const first = this.#blockMap.getIndex(a, "a");
    const second = this.#blockMap.getIndex(b, "b");
    return this.#blockMap.getBlockOrUndefined(
      editable.queryCommonDominator(this.#graph, first, second),
    );
  }

  /**
   * The graph as it is now, for any analysis. Its blocks are the original ones that remain, then the
   * new ones in the order added. O(blocks + edges), and no callback runs.
   */
  toCfg(): Cfg<Block> {
    if (this.#blockMap.removedCount > 0) this.compactIfSparse();
    return Cfg.fromHandle(editable.convertToCsr(this.#graph), this.#blockMap.getSnapshot());
  }

  /** The entry, and each block with its edges, as plain data to compare or snapshot. */
  toJSON(): CfgJson {
    return this.toCfg().toJSON();
  }

  private collectTargets(block: Block, kind: EdgeKindCode): Block[] {
    const index = this.#blockMap.getIndex(block, "block");
    return this.#blockMap.toBlocks(editable.collectEdgeTargets(this.#graph, index, kind));
  }

  /** Returns `newBlock` or its default. It may renumber the blocks, so it precedes all lookups. */
  private prepareNewBlock(newBlock: Block | undefined): Block {
    if (this.#blockMap.removedCount > 0) this.compactIfSparse();
    return this.#blockMap.validateNewBlock(newBlock);
  }

  /** Makes capacity for `blockCount` more blocks and `edgeCount` more edges. */
  private reserve(blockCount: number, edgeCount: number): void {
    if (!editable.reserve(this.#graph, blockCount, edgeCount))
      this.throwLimitError(blockCount, edgeCount);
  }

  private throwLimitError(blockCount: number, edgeCount: number): void {
    validateBlockCount(this.#blockMap.indexCount + blockCount);
    validateEdgeCount(this.edgeCount + edgeCount);
  }

  /** Frees the indices of removed blocks, once they outweigh the graph or no index is left. */
  private compactIfSparse(): void {
    const { removedCount, indexCount } = this.#blockMap;
    const maxRemovedCount = MIN_COMPACTED_COUNT + this.blockCount + this.edgeCount;
    if (removedCount <= maxRemovedCount && indexCount < MAX_BLOCK_COUNT) return;
    this.#graph = editable.create(editable.convertToCsr(this.#graph));
    this.#blockMap.compact();
  }
}
