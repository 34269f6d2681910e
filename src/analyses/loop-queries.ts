import * as bindings from "../../bindings";
import type { BoundaryIndexHandle, LoopForestHandle, LoopMembershipHandle } from "../../bindings";
import type { Cfg } from "../graph/cfg";

/** The queries of a forest's loops, with the indices that they share, each built on first use. */
export class LoopQueries<Block> {
  private membership: LoopMembershipHandle | undefined = undefined;
  private entryIndex: BoundaryIndexHandle | undefined = undefined;
  private exitIndex: BoundaryIndexHandle | undefined = undefined;

  constructor(
    readonly cfg: Cfg<Block>,
    readonly forest: LoopForestHandle,
  ) {}

  containsBlock(loop: number, block: Block): boolean {
    const index = this.cfg.blockMap.getIndex(block);
    return bindings.isBlockInLoop(this.forest, this.getMembership(), loop, index);
  }

  collectBlocks(loop: number): Block[] {
    return this.cfg.blockMap.toBlocks(bindings.collectLoopBlocks(this.getMembership(), loop));
  }

  collectEntries(loop: number): Block[] {
    const { cfg, forest } = this;
    if (bindings.isForestReducible(forest)) {
      return [cfg.blockMap.getBlock(bindings.getLoopHeader(forest, loop))];
    }
    const membership = this.getMembership();
    this.entryIndex ??= bindings.buildBoundaryIndex(cfg.transposedGraph, forest, membership);
    return cfg.blockMap.toBlocks(bindings.collectLoopEntries(this.entryIndex, membership, loop));
  }

  collectLatches(loop: number): Block[] {
    const { cfg, forest } = this;
    const membership = this.getMembership();
    const latches = bindings.collectLoopLatches(cfg.transposedGraph, forest, membership, loop);
    return cfg.blockMap.toBlocks(latches);
  }

  collectExitEdges(loop: number): [from: Block, to: Block][] {
    const { cfg, forest } = this;
    const membership = this.getMembership();
    this.exitIndex ??= bindings.buildBoundaryIndex(cfg.graph, forest, membership);
    return cfg.blockMap.toEdges(bindings.collectLoopExitEdges(this.exitIndex, membership, loop));
  }

  private getMembership(): LoopMembershipHandle {
    return (this.membership ??= bindings.buildLoopMembership(this.forest));
  }
}
