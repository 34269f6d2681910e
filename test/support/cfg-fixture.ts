import { Cfg } from "../../src/index";
import { forRandomGraphs, type Random } from "./generators/arbitraries";
import { getBlocks, type ReferenceGraph } from "./reference-graph";

/** A `Cfg` and the reference graph that it must equal. Oracles use indices into `blocks`. */
export class CfgFixture<Block = unknown> {
  private readonly indexByBlock: Map<Block, number>;

  constructor(
    readonly cfg: Cfg<Block>,
    readonly graph: ReferenceGraph,
    readonly blocks: Block[],
  ) {
    this.indexByBlock = new Map(blocks.map((block, index) => [block, index]));
  }

  /** The index of a block that the library returned, or -1 for "no block". */
  getIndex = (block: Block | undefined): number => {
    if (block === undefined) return -1;
    const index = this.indexByBlock.get(block);
    if (index === undefined) throw new Error(`${String(block)} is not a block of the fixture`);
    return index;
  };

  toIndices = (blocks: readonly Block[]): number[] => {
    if (!Array.isArray(blocks)) throw new Error(`blocks must be an array, got ${String(blocks)}`);
    return blocks.map(this.getIndex);
  };

  toBlocks = (indices: number[]): Block[] => indices.map((index) => this.blocks[index]);
}

export function createIndexedFixture(graph: ReferenceGraph): CfgFixture<number> {
  const { successors, handlers, entry } = graph;
  return new CfgFixture(
    Cfg.fromSuccessors(successors, { handlers, entry }),
    graph,
    getBlocks(graph),
  );
}

export function createKeyedFixture<Block>(
  graph: ReferenceGraph,
  createBlock: (index: number) => Block,
): CfgFixture<Block> {
  const blocks = getBlocks(graph).map(createBlock);
  const createAccessor = (lists: number[][]) => {
    const targetsByBlock = new Map(blocks.map((block, index) => [block, lists[index]]));
    return (block: Block) => targetsByBlock.get(block)!.map((to) => blocks[to]);
  };
  const cfg = Cfg.from({
    entry: blocks[graph.entry],
    blocks,
    successors: createAccessor(graph.successors),
    handlers: createAccessor(graph.handlers),
  });
  return new CfgFixture(cfg, graph, blocks);
}

const RESERVED_PROPERTY_NAMES = ["", "__proto__", "constructor", "0", "length"];

/** Uses a random block type. Reversed numbers detect an index that is returned as a block. */
export function createRandomFixture(graph: ReferenceGraph, random: Random): CfgFixture {
  const blockFactories: ((index: number) => unknown)[] = [
    (index) => RESERVED_PROPERTY_NAMES[index] ?? `b${index}`,
    (index) => ({ index }),
    (index) => graph.successors.length - 1 - index,
  ];
  const createBlock = blockFactories[random(blockFactories.length + 2)];
  return createBlock
    ? createKeyedFixture(graph, createBlock)
    : (createIndexedFixture(graph) as CfgFixture);
}

export function forRandomFixtures(
  runCount: number,
  check: (fixture: CfgFixture, random: Random) => void,
): void {
  forRandomGraphs(runCount, (graph, random) => check(createRandomFixture(graph, random), random));
}
