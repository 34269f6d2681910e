import * as bindings from "../../bindings";
import { FactSet, IntBuffer, MAX_PAIR_COUNT, NONE } from "../../bindings";
import type { BlockIndexMap } from "../graph/block-index-map";
import { isIterable } from "../validation/arguments";
import { createRangeError, createTypeError, formatValue } from "../validation/errors";
import type { FactTable } from "./fact-table";

/** Some values for each block: a callback, or an array that is indexed by `cfg.indexOf(block)`. */
export type PerBlock<Block, Value> =
  ((block: Block) => Iterable<Value>) | readonly Iterable<Value>[];

/** Validates the sets of a bit-vector problem, and collects them as a kernel's input. */
export class ProblemReader<Block, Fact> {
  readonly pairs = IntBuffer.acquire();
  private readonly blockMap: BlockIndexMap<Block>;
  private readonly facts: FactTable<Fact>;
  /** The user's problem, which is `this` in its callbacks. */
  private readonly problem: object;

  constructor(blockMap: BlockIndexMap<Block>, facts: FactTable<Fact>, problem: object) {
    this.blockMap = blockMap;
    this.facts = facts;
    this.problem = problem;
  }

  /** Reads the parameters `genName` and `killName`, both for one block before the next block. */
  readGenAndKill(
    genName: string,
    gen: PerBlock<Block, Fact>,
    killName: string,
    kill: PerBlock<Block, Fact>,
  ): void {
    this.validatePerBlock(genName, gen);
    this.validatePerBlock(killName, kill);
    for (let block = 0, { blockCount } = this.blockMap; block < blockCount; block++) {
      this.readSet(genName, this.getBlockFacts(gen, block), FactSet.Gen, block);
      this.readSet(killName, this.getBlockFacts(kill, block), FactSet.Kill, block);
    }
  }

  readGeneratedAnywhere(source: PerBlock<Block, Fact>): void {
    const name = "generatedAnywhere";
    this.validatePerBlock(name, source);
    for (let block = 0; block < this.blockMap.blockCount; block++) {
      this.readSet(name, this.getBlockFacts(source, block), FactSet.GeneratedAnywhere, block);
    }
  }

  readBoundary(boundary: Iterable<Fact>): void {
    this.readSet("boundary", boundary, FactSet.Gen, this.blockMap.blockCount);
  }

  /**
   * Adds `values`, which come from the parameter `name`, to one set of `block`. `target` is the
   * other end of the edge that they belong to, if any.
   */
  readSet(
    name: string,
    values: Iterable<Fact>,
    set: FactSet,
    block: number,
    target?: number,
  ): void {
    if (Array.isArray(values)) {
      for (let index = 0; index < values.length; index++) {
        this.readFact(name, values[index], set, block, target);
      }
    } else if (isIterable(values)) {
      for (const fact of values) this.readFact(name, fact, set, block, target);
    } else {
      const source = this.formatSource(name, block, target);
      throw createTypeError(source, "an array or another iterable", values);
    }
  }

  private readFact(
    name: string,
    fact: Fact,
    set: FactSet,
    block: number,
    target: number | undefined,
  ): void {
    const index = this.facts.intern(fact);
    if (index === NONE || this.pairs.length === 2 * MAX_PAIR_COUNT) {
      throw this.createFactError(this.formatSource(name, block, target), fact, index);
    }
    bindings.appendFact(this.pairs, block, set, index);
  }

  private createFactError(source: string, fact: Fact, index: number): Error {
    const { factName } = this.facts;
    if (index === NONE) return this.facts.createRangeError(`Each ${factName} in ${source}`, fact);
    return new RangeError(
      `The sets up to ${source} list more than the limit of ${MAX_PAIR_COUNT} ${factName}s in total.`,
    );
  }

  private getBlockFacts(source: PerBlock<Block, Fact>, block: number): Iterable<Fact> {
    return typeof source === "function"
      ? source.call(this.problem, this.blockMap.getBlock(block))
      : source[block];
  }

  private validatePerBlock(name: string, source: PerBlock<Block, Fact>): void {
    if (typeof source === "function") return;
    if (!Array.isArray(source)) throw createTypeError(name, "a function or an array", source);
    const { blockCount } = this.blockMap;
    if (source.length === blockCount) return;
    throw createRangeError(`${name}.length`, `the number of blocks (${blockCount})`, source.length);
  }

  private formatSource(name: string, block: number, target: number | undefined): string {
    const { blockMap } = this;
    if (block === blockMap.blockCount) return name;
    const from = formatValue(blockMap.getBlock(block));
    if (target === undefined) return `${name} of block ${from}`;
    return `${name} of the edge from ${from} to ${formatValue(blockMap.getBlock(target))}`;
  }
}
