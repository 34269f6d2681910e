import type { EdgeKind, ReferenceGraph } from "./reference-graph";

type EdgeLists<Block> = Record<EdgeKind, Block[]>;

/** The edits of `EditableCfg` by their definitions, on plain arrays. It keeps no analysis. */
export class EditableModel<Block> {
  /** In block order. */
  readonly listsByBlock = new Map<Block, EdgeLists<Block>>();
  readonly entry: Block;

  constructor(graph: ReferenceGraph, blocks: readonly Block[]) {
    this.entry = blocks[graph.entry];
    blocks.forEach((block, index) =>
      this.listsByBlock.set(block, {
        successor: graph.successors[index].map((target) => blocks[target]),
        handler: graph.handlers[index].map((target) => blocks[target]),
      }),
    );
  }

  get blocks(): Block[] {
    return [...this.listsByBlock.keys()];
  }

  getTargets(block: Block, kind: EdgeKind = "successor"): Block[] {
    return this.listsByBlock.get(block)![kind];
  }

  addBlock(newBlock: Block): void {
    this.listsByBlock.set(newBlock, { successor: [], handler: [] });
  }

  addEdge(from: Block, to: Block, kind?: EdgeKind): void {
    this.getTargets(from, kind).push(to);
  }

  removeEdge(from: Block, to: Block, kind?: EdgeKind): void {
    const targets = this.getTargets(from, kind);
    targets.splice(targets.indexOf(to), 1);
  }

  redirectEdge(from: Block, to: Block, newTarget: Block, kind?: EdgeKind): void {
    const targets = this.getTargets(from, kind);
    targets[targets.indexOf(to)] = newTarget;
  }

  splitEdge(from: Block, to: Block, newBlock: Block, kind?: EdgeKind): void {
    this.redirectEdge(from, to, newBlock, kind);
    this.listsByBlock.set(newBlock, { successor: [to], handler: [] });
  }

  splitBlock(block: Block, newBlock: Block): void {
    const lists = this.listsByBlock.get(block)!;
    this.listsByBlock.set(newBlock, { successor: lists.successor, handler: [...lists.handler] });
    lists.successor = [newBlock];
  }

  /** Returns the successor, which is removed. */
  mergeWithSuccessor(block: Block): Block {
    const [successor] = this.getTargets(block);
    this.listsByBlock.get(block)!.successor = this.getTargets(successor);
    this.listsByBlock.delete(successor);
    return successor;
  }

  /** Each block is numbered by its index in `blocks`. */
  toReferenceGraph(): ReferenceGraph {
    const { blocks } = this;
    const indexByBlock = new Map(blocks.map((block, index) => [block, index]));
    const toIndexLists = (kind: EdgeKind) =>
      blocks.map((block) =>
        this.getTargets(block, kind).map((target) => indexByBlock.get(target)!),
      );
    return {
      successors: toIndexLists("successor"),
      handlers: toIndexLists("handler"),
      entry: indexByBlock.get(this.entry)!,
    };
  }
}
