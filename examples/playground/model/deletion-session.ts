import {
  Cfg,
  dominators,
  type DominatorTree,
  type Loop,
  loops,
  type Reachability,
  reachability,
} from "blockflow";
import type { Block, Edge, FunctionModel } from "./function-model.js";

/** The analyses of a function after a sequence of edge deletions. */
export class DeletionSession {
  /** For each of `deletedEdges`, the blocks that it made unreachable. */
  readonly deadBlocksByDeletion: Block[][];
  readonly live: Reachability<Block>;
  readonly liveCfg: Cfg<Block>;
  readonly loops: readonly Loop<Block>[];
  private readonly dominatorTree: DominatorTree<Block>;

  constructor(
    readonly model: FunctionModel,
    readonly deletedEdges: Edge[],
  ) {
    const live = reachability(model.cfg);
    this.deadBlocksByDeletion = deletedEdges.map(({ from, to, kind }) =>
      live.killEdge(from, to, kind),
    );
    this.live = live;
    this.liveCfg = live.toCfg();
    this.loops = loops(this.liveCfg).all;
    this.dominatorTree = dominators(this.liveCfg);
  }

  getEdgeState(edge: Edge): "live" | "killed" | "dead" {
    if (this.deletedEdges.includes(edge)) return "killed";
    return this.live.isReachable(edge.from) ? "live" : "dead";
  }

  /** The dominator tree as a graph, with an edge from each block to each of its children. */
  buildDominatorTreeCfg(): Cfg<Block> {
    const { entry } = this.liveCfg;
    return Cfg.from({ entry, successors: (block) => this.dominatorTree.children(block) });
  }

  /** `block`, then its dominators up to the entry. An unreachable block has none. */
  collectDominators(block: Block): Block[] {
    const chain: Block[] = [];
    let dominator = this.live.isReachable(block) ? block : undefined;
    for (; dominator !== undefined; dominator = this.dominatorTree.idom(dominator)) {
      chain.push(dominator);
    }
    return chain;
  }
}
