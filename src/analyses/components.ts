import * as bindings from "../../bindings";
import type { ComponentCyclesHandle, ComponentsHandle, GraphHandle } from "../../bindings";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { createInstanceId, defineInspection } from "../graph/inspection";
import { serializeBlocks, type BlockJson } from "../graph/inspection";
import { validateIndex } from "../validation/arguments";

export interface ComponentsJson {
  /** By component number. */
  components: { members: BlockJson[]; successors: number[]; isCyclic: boolean }[];
}

/**
 * The strongly connected components of all blocks, reachable or not. They are numbered sinks first:
 * no edge leads to a higher number. O(blocks + edges).
 */
export function stronglyConnectedComponents<Block>(cfg: Cfg<Block>): Components<Block> {
  return new Components(cfg, bindings.computeSccs(getGraphHandle(cfg)));
}

export class Components<Block = number> {
  static {
    defineInspection(this.prototype, "Components");
  }

  private readonly instanceId = createInstanceId();
  readonly #cfg: Cfg<Block>;
  readonly #components: ComponentsHandle;
  #cycles: ComponentCyclesHandle | undefined;
  #condensation: GraphHandle | undefined;

  /** @internal */
  constructor(cfg: Cfg<Block>, components: ComponentsHandle) {
    this.#cfg = cfg;
    this.#components = components;
  }

  get count(): number {
    return bindings.getComponentCount(this.#components);
  }

  componentOf(block: Block): number {
    return bindings.getComponent(this.#components, this.#cfg.blockMap.getIndex(block));
  }

  /** A component's blocks, in the order in which the search found them. */
  members(component: number): Block[] {
    validateIndex("component", component, this.count);
    return this.#cfg.blockMap.toBlocks(bindings.getComponentMembers(this.#components, component));
  }

  /** Whether some path leads from `block` back to it. The first call costs O(blocks + edges). */
  inCycle(block: Block): boolean {
    const component = this.componentOf(block);
    return bindings.hasComponentCycle(this.getCycles(), component);
  }

  /**
   * A shortest cycle through the component's first member, without that block again at its end;
   * `undefined` for a single block with no edge to itself. The first call costs O(blocks + edges).
   */
  cycle(component: number): Block[] | undefined {
    validateIndex("component", component, this.count);
    const cycle = bindings.getComponentCycle(this.getCycles(), component);
    return cycle.length > 0 ? this.#cfg.blockMap.toBlocks(cycle) : undefined;
  }

  /**
   * A shortest cycle that starts at `block`, without that block again at its end; `undefined` if
   * it is on no cycle. It costs at most the edges of the block's component.
   */
  findCycle(block: Block): Block[] | undefined {
    const { graph, blockMap } = this.#cfg;
    const cycle = bindings.findShortestCycle(graph, this.#components, blockMap.getIndex(block));
    return cycle.length > 0 ? blockMap.toBlocks(cycle) : undefined;
  }

  /**
   * The other components to which `component` has an edge, each once, in ascending order. The first
   * call costs O(blocks + edges).
   */
  getSuccessors(component: number): number[] {
    validateIndex("component", component, this.count);
    this.#condensation ??= bindings.buildCondensation(this.#cfg.graph, this.#components);
    return bindings.getSuccessors(this.#condensation, component).reverse();
  }

  /** Each component's members and successors, as plain data to compare or snapshot. */
  toJSON(): ComponentsJson {
    const components = Array.from({ length: this.count }, (_, component) => ({
      members: serializeBlocks(this.#cfg.blockMap, this.members(component)),
      successors: this.getSuccessors(component),
      isCyclic: bindings.hasComponentCycle(this.getCycles(), component),
    }));
    return { components };
  }

  private getCycles(): ComponentCyclesHandle {
    return (this.#cycles ??= bindings.computeComponentCycles(this.#cfg.graph, this.#components));
  }
}
