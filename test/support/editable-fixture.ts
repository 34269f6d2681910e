import { deepStrictEqual, strictEqual, throws } from "node:assert";
import { Cfg, dominators, EditableCfg, mergeBlocks, removeUnreachable } from "../../src/index";
import { EditableModel } from "./editable-model";
import { range } from "./generators/random";
import type { EdgeKind, ReferenceGraph } from "./reference-graph";

type Random = (bound: number) => number;

/** How blocks are represented, by the number of each. */
export const BLOCK_STYLES = {
  indices: (id: number): unknown => id,
  "sparse numbers": (id: number): unknown => 3 * id + 5,
  strings: (id: number): unknown => `b${id}`,
  objects: (id: number): unknown => ({ id }),
  "objects with getIndex": (id: number): unknown => ({ id }),
};
export type BlockStyle = keyof typeof BLOCK_STYLES;

/** How often each kind of edit is drawn, in proportion. */
export const DEFAULT_EDIT_WEIGHTS = {
  addBlock: 2,
  addEdge: 12,
  removeEdge: 12,
  redirectEdge: 10,
  splitEdge: 4,
  splitBlock: 4,
  mergeWithSuccessor: 6,
  removeUnreachable: 1,
};
export type EditWeights = Partial<typeof DEFAULT_EDIT_WEIGHTS>;

/** An `EditableCfg` and its model, which receive the same random edits. */
export class EditableFixture {
  readonly graph: EditableCfg<unknown>;
  readonly model: EditableModel<unknown>;
  private createdCount: number;

  constructor(
    initial: ReferenceGraph,
    private readonly style: BlockStyle,
    private readonly random: Random,
  ) {
    const blocks = range(initial.successors.length).map(BLOCK_STYLES[style]);
    this.createdCount = blocks.length;
    this.model = new EditableModel(initial, blocks);
    const getIndex = (block: unknown) => (block as { id: number }).id;
    this.graph = EditableCfg.from(
      style === "indices"
        ? (Cfg.fromSuccessors(initial.successors, initial) as Cfg<unknown>)
        : this.buildCfg(style === "objects with getIndex" ? getIndex : undefined),
    );
  }

  /** Applies one edit, unless the one drawn needs an edge and its block has none. */
  applyRandomEdit(weights: EditWeights = DEFAULT_EDIT_WEIGHTS): void {
    const { graph, model, random } = this;
    const name = this.pick(
      Object.entries(weights).flatMap(([key, weight]) => Array(weight).fill(key)),
    );
    const from = this.pick(model.blocks);
    const kind: EdgeKind = random(5) === 0 ? "handler" : "successor";
    const to = this.pick(model.getTargets(from, kind));
    const other = this.pickTarget(from);
    if (name === "addBlock") {
      model.addBlock(this.createBlock((block) => graph.addBlock(block)));
    } else if (name === "splitBlock") {
      model.splitBlock(
        from,
        this.createBlock((block) => graph.splitBlock(from, block)),
      );
    } else if (name === "addEdge") {
      for (const edited of [graph, model]) edited.addEdge(from, other, kind);
    } else if (name === "mergeWithSuccessor") {
      this.mergeOrAssertRefusal(from);
    } else if (name === "removeUnreachable") {
      const { removedBlocks, removedEdges } = removeUnreachable(this.buildCfg());
      deepStrictEqual(graph.removeUnreachable(), { removedBlocks, removedEdges });
      for (const block of removedBlocks) model.listsByBlock.delete(block);
    } else if (to === undefined) {
      throws(() => graph.removeEdge(from, other, kind), RangeError);
    } else if (name === "splitEdge") {
      model.splitEdge(
        from,
        to,
        this.createBlock((block) => graph.splitEdge(from, to, block, kind)),
        kind,
      );
    } else if (name === "removeEdge") {
      for (const edited of [graph, model]) edited.removeEdge(from, to, kind);
    } else {
      for (const edited of [graph, model]) edited.redirectEdge(from, to, other, kind);
    }
  }

  /** Asserts that every query equals a recomputation from the model. */
  assertMatchesModel(): void {
    const { graph } = this;
    const cfg = this.buildCfg();
    const tree = dominators(cfg);
    deepStrictEqual(
      [graph.entry, graph.blockCount, graph.edgeCount],
      [cfg.entry, cfg.blockCount, cfg.edgeCount],
    );
    const copy = graph.toCfg();
    assertSameBlocks(copy.blocks, cfg.blocks);
    strictEqual(copy.entry, cfg.entry);
    for (const block of cfg.blocks) {
      strictEqual(graph.isReachable(block), tree.has(block));
      strictEqual(graph.idom(block), tree.idom(block));
      const other = this.pick(cfg.blocks);
      strictEqual(graph.dominates(other, block), tree.dominates(other, block));
      strictEqual(graph.commonDominator(other, block), tree.commonDominator(other, block));
      assertSameBlocks(graph.children(other), tree.children(other));
      for (const list of ["successors", "handlers", "predecessors"] as const) {
        assertSameBlocks(graph[list](block), cfg[list](block));
        assertSameBlocks(copy[list](block), cfg[list](block));
      }
    }
  }

  private buildCfg(getIndex?: (block: unknown) => number): Cfg<unknown> {
    const { model } = this;
    return Cfg.from({
      entry: model.entry,
      blocks: model.blocks,
      getIndex,
      successors: (block) => model.getTargets(block),
      handlers: (block) => model.getTargets(block, "handler"),
    });
  }

  /** Runs an edit that takes `newBlock`, which is left to its default where blocks are indices. */
  private createBlock(edit: (newBlock: unknown) => unknown): unknown {
    const block = BLOCK_STYLES[this.style](this.createdCount++);
    strictEqual(edit(this.style === "indices" ? undefined : block), block);
    return block;
  }

  /** A merge must be legal exactly where `mergeBlocks` proposes it. */
  private mergeOrAssertRefusal(block: unknown): void {
    if (mergeBlocks(this.buildCfg(), (from) => from === block).chains.length === 0) {
      throws(() => this.graph.mergeWithSuccessor(block), /cannot be merged/);
    } else {
      strictEqual(this.graph.mergeWithSuccessor(block), this.model.mergeWithSuccessor(block));
    }
  }

  /** Usually a block a few edges after `from`, since uniform targets flatten the dominator tree. */
  private pickTarget(from: unknown): unknown {
    if (this.random(4) === 0) return this.pick(this.model.blocks);
    let block = from;
    for (let steps = 1 + this.random(4); steps > 0; steps--) {
      block = this.pick(this.model.getTargets(block)) ?? this.pick(this.model.blocks);
    }
    return block;
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.random(items.length)];
  }
}

function assertSameBlocks(actual: readonly unknown[], expected: readonly unknown[]): void {
  const isSame =
    actual.length === expected.length && actual.every((block, index) => block === expected[index]);
  // Only a failure pays for the comparison that prints a difference.
  if (!isSame) deepStrictEqual(actual, expected);
  strictEqual(isSame, true);
}
