import { Cfg, type SuccessorOptions } from "../graph/cfg";
import { createSuccessorSource, type SuccessorLists } from "../graph/input/successors";
import { createInstanceId, defineInspection } from "../graph/inspection";
import { validateIterable } from "../validation/arguments";
import { createTypeError } from "../validation/errors";
import { deserializeBatch, serializeBatch } from "./serialization";
import { addGraphIndexToError, BatchStorage } from "./storage";

export type BatchInput =
  SuccessorLists | ({ readonly successors: SuccessorLists } & SuccessorOptions) | Cfg<unknown>;

export interface CfgBatchJson {
  /** Each is valid input for `CfgBatch.from`. `handlers` is absent where a graph has none. */
  graphs: { entry: number; successors: number[][]; handlers?: number[][] }[];
}

/** Many graphs, flat, for `analyzeBatch`. Immutable. Blocks are identified by their indices. */
export class CfgBatch {
  static {
    defineInspection(this.prototype, "CfgBatch");
  }

  private readonly instanceId = createInstanceId();
  readonly #storage: BatchStorage;
  #blockOffsets: Int32Array | undefined;
  #buffer: ArrayBuffer | undefined;

  private constructor(storage: BatchStorage) {
    this.#storage = storage;
  }

  /**
   * Copies the graphs, in linear time.
   * @throws {TypeError | RangeError} with the index of an invalid graph, or past 2 GiB in all.
   */
  static from(graphs: Iterable<BatchInput>): CfgBatch {
    validateIterable("graphs", graphs);
    const storage = new BatchStorage();
    for (const graph of graphs) {
      try {
        appendInput(storage, graph);
      } catch (error) {
        throw addGraphIndexToError(storage.graphCount, error);
      }
    }
    return new CfgBatch(storage);
  }

  /**
   * Validates and copies a batch's `buffer` that came from a worker or a file.
   * @throws {RangeError} if it is corrupt, or not a batch.
   */
  static fromBuffer(buffer: ArrayBufferLike | ArrayBufferView): CfgBatch {
    return new CfgBatch(deserializeBatch(buffer));
  }

  /** @internal */
  get storage(): BatchStorage {
    return this.#storage;
  }

  get graphCount(): number {
    return this.#storage.graphCount;
  }

  /** Where each graph's blocks start in a result column, and then the number of all blocks. */
  get blockOffsets(): Int32Array {
    // The length is 0 once the array's buffer has been transferred.
    if (!this.#blockOffsets?.length)
      this.#blockOffsets = new Int32Array(this.#storage.blockOffsets);
    return this.#blockOffsets;
  }

  /** The whole batch, to transfer or store. The batch itself still works after a transfer. */
  get buffer(): ArrayBuffer {
    if (!this.#buffer?.byteLength) this.#buffer = serializeBatch(this.#storage);
    return this.#buffer;
  }

  /** Each graph's edges, as plain data to compare or snapshot. */
  toJSON(): CfgBatchJson {
    const graphs = Array.from(this.#storage.graphs.iterateGraphs(), (graph) => {
      const { entry, offsets, firstHandlers, targets } = graph;
      const sliceTargets = (starts: Int32Array, ends: Int32Array): number[][] =>
        Array.from(ends, (end, block) => Array.from(targets.subarray(starts[block], end)));
      const endEdges = offsets.subarray(1);
      if (firstHandlers.every((edge, block) => edge === endEdges[block])) {
        return { entry, successors: sliceTargets(offsets, endEdges) };
      }
      const successors = sliceTargets(offsets, firstHandlers);
      return { entry, successors, handlers: sliceTargets(firstHandlers, endEdges) };
    });
    return { graphs };
  }
}

function appendInput(storage: BatchStorage, graph: BatchInput): void {
  if (Array.isArray(graph)) {
    storage.appendSource(createSuccessorSource(graph, undefined, undefined));
  } else if (graph instanceof Cfg) {
    storage.appendGraph(graph.graph);
  } else if (typeof graph === "object" && graph !== null && "successors" in graph) {
    storage.appendSource(createSuccessorSource(graph.successors, graph.handlers, graph.entry));
  } else {
    throw createTypeError("Each graph", "successor lists, { successors } or a Cfg", graph);
  }
}
