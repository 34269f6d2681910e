import { BlockSide, MAX_SET_ENTRY_COUNT, NONE } from "../../bindings";
import type { IndexSets } from "../../bindings";
import type { BlockIndexMap } from "../graph/block-index-map";
import { serializeBlock, type BlockJson } from "../graph/inspection";
import type { FactTable } from "./fact-table";

export interface BlockSetsJson {
  /** In block order. Facts and variables are written as blocks are. */
  blocks: { block: BlockJson; in: BlockJson[]; out: BlockJson[] }[];
}

/** The solution of a bit-vector problem, in terms of the user's blocks and facts. */
export class BlockSets<Block, Fact> {
  private readonly blockMap: BlockIndexMap<Block>;
  private readonly facts: FactTable<Fact>;
  private readonly sets: IndexSets;

  /** @param sets A binding's result, which is `undefined` if it was too large. */
  constructor(blockMap: BlockIndexMap<Block>, facts: FactTable<Fact>, sets: IndexSets | undefined) {
    if (sets === undefined) throw createSizeError(blockMap.blockCount, facts);
    this.blockMap = blockMap;
    this.facts = facts;
    this.sets = sets;
  }

  hasFact(block: Block, side: BlockSide, fact: Fact): boolean {
    const blockIndex = this.blockMap.getIndex(block);
    const factIndex = this.facts.findIndex(fact);
    return factIndex !== NONE && this.sets.hasFact(blockIndex, side, factIndex);
  }

  collectFacts(block: Block, side: BlockSide): Fact[] {
    return this.facts.toFacts(this.sets.collectFacts(this.blockMap.getIndex(block), side));
  }

  /** The blocks whose `in` set has `fact`, in block order. */
  collectBlocks(fact: Fact): Block[] {
    const index = this.facts.findIndex(fact);
    return index === NONE
      ? []
      : this.blockMap.toBlocks(this.sets.collectBlocks(index, this.blockMap.blockCount));
  }

  toJSON(): BlockSetsJson {
    const blocks = this.blockMap.copyBlocks().map((block) => ({
      block: serializeBlock(this.blockMap, block),
      in: this.facts.serializeFacts(this.collectFacts(block, BlockSide.In)),
      out: this.facts.serializeFacts(this.collectFacts(block, BlockSide.Out)),
    }));
    return { blocks };
  }
}

function createSizeError<Fact>(
  blockCount: number,
  { count, factName }: FactTable<Fact>,
): RangeError {
  return new RangeError(
    `Out of memory: the sets of ${blockCount} blocks and ${count} ${factName}s exceed the limit ` +
      `of ${MAX_SET_ENTRY_COUNT} non-empty groups of 128 ${factName}s, about 1 GiB.`,
  );
}
