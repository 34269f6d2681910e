import { deepStrictEqual, throws } from "node:assert";
import { reachability } from "../../../src/index";
import type { Random } from "../generators/arbitraries";
import {
  getBlocks,
  getEdges,
  getListsByKind,
  sortNumbers,
  sortPairs,
  type ReferenceGraph,
} from "../reference-graph";
import { foldToTarget, computeExpectedRemovals, deleteEdge } from "../oracles/deletion";
import { findIrreducibleBlocks } from "../oracles/dominance";
import { findLiveBlocks } from "../oracles/search";
import type { CfgFixture } from "../cfg-fixture";
import { assertDerivedGraph } from "./structure";

type Reachability<Block> = ReturnType<typeof reachability<Block>>;
type LiveView<Block> = Pick<Reachability<Block>, "isReachable" | "isEdgeLive" | "isIrreducible">;

/** Asserts which of the fixture's blocks and edges are live, given the edited graph `current`. */
export function assertReachability<Block>(
  { graph, blocks }: CfgFixture<Block>,
  live: LiveView<Block>,
  current: ReferenceGraph,
): void {
  const expected = findLiveBlocks(current);
  const edges = getEdges(graph);
  deepStrictEqual(
    getBlocks(graph).filter((block) => live.isReachable(blocks[block])),
    sortNumbers(expected),
  );
  deepStrictEqual(
    edges.filter(({ from, to, kind }) => live.isEdgeLive(blocks[from], blocks[to], kind)),
    edges.filter(
      (e) => expected.has(e.from) && getListsByKind(current, e.kind)[e.from].includes(e.to),
    ),
  );
}

export function assertIrreducibleBlocks<Block>(
  { graph, blocks }: CfgFixture<Block>,
  live: LiveView<Block>,
  current: ReferenceGraph,
): void {
  deepStrictEqual(
    getBlocks(graph).filter((block) => live.isIrreducible(blocks[block])),
    findIrreducibleBlocks(current),
  );
}

/** Records the arguments of deletion callbacks as block indices. */
export class DeletionRecorder<Block> {
  private blocks: number[] = [];
  private edges: number[][] = [];

  constructor(private readonly fixture: CfgFixture<Block>) {}

  readonly callbacks = {
    onDeadBlock: (block: Block) => void this.blocks.push(this.fixture.getIndex(block)),
    onDeadEdge: (from: Block, to: Block) =>
      void this.edges.push(this.fixture.toIndices([from, to])),
  };

  /** Returns the events recorded since the last call, sorted. */
  takeEvents(): { blocks: number[]; edges: number[][] } {
    return { blocks: sortNumbers(this.blocks.splice(0)), edges: sortPairs(this.edges.splice(0)) };
  }
}

/** Applies the same deletions to a `reachability` and to plain arrays, comparing after each. */
export class DeletionModel<Block = unknown> {
  readonly live: Reachability<Block>;
  current: ReferenceGraph;
  private readonly recorder: DeletionRecorder<Block>;

  constructor(
    readonly fixture: CfgFixture<Block>,
    original?: DeletionModel<Block>,
  ) {
    this.recorder = new DeletionRecorder(fixture);
    const { callbacks } = this.recorder;
    this.live = original ? original.live.clone(callbacks) : reachability(fixture.cfg, callbacks);
    this.current = original ? original.current : fixture.graph;
  }

  /** Calls `killEdge` or `foldBranch` on a random edge, which may already be deleted. */
  applyRandomDeletion(random: Random): void {
    const { graph, blocks } = this.fixture;
    const edges = getEdges(graph);
    if (edges.length === 0) return;
    const { from, to, kind } = edges[random(edges.length)];
    if (kind === "handler" || random(4) > 0) {
      const deadBlocks = this.live.killEdge(blocks[from], blocks[to], kind);
      return this.assertDeletionResult(deadBlocks, deleteEdge(this.current, from, to, kind));
    }
    const foldBranch = () => this.live.foldBranch(blocks[from], blocks[to]);
    if (!findLiveBlocks(this.current).has(from))
      this.assertDeletionResult(foldBranch(), this.current);
    else if (!this.current.successors[from].includes(to)) throws(foldBranch, RangeError);
    else this.assertDeletionResult(foldBranch(), foldToTarget(this.current, from, to));
  }

  /** Asserts the result of every query, and returns the live subgraph as a fixture. */
  assertState(): CfgFixture<Block> {
    assertReachability(this.fixture, this.live, this.current);
    assertIrreducibleBlocks(this.fixture, this.live, this.current);
    return assertDerivedGraph(this.fixture, this.live.toCfg(), this.current);
  }

  private assertDeletionResult(deadBlocks: Block[], next: ReferenceGraph): void {
    const expected = computeExpectedRemovals(this.current, next);
    deepStrictEqual(sortNumbers(this.fixture.toIndices(deadBlocks)), expected.blocks);
    deepStrictEqual(this.recorder.takeEvents(), expected);
    this.current = next;
  }
}
