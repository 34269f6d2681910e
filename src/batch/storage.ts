import { getBlockCount, GraphStore, type GraphHandle } from "../../bindings";
import type { CsrSource, SuccessorListSource } from "../../bindings";
import { throwInvalidSourceError } from "../validation/graph";

/** A buffer of 2 GiB, the most that every engine allocates. */
const MAX_WORD_COUNT = 2 ** 29 - 1024;

/** A batch's graphs, and the offset of each one's blocks in a result column. */
export class BatchStorage {
  readonly graphs = new GraphStore();
  /** Where each graph's blocks start, and where the last one's end. */
  readonly blockOffsets = [0];

  get graphCount(): number {
    return this.blockOffsets.length - 1;
  }

  get blockCount(): number {
    return this.blockOffsets[this.graphCount];
  }

  appendSource(source: SuccessorListSource | CsrSource): void {
    if (!this.graphs.appendSource(source)) throwInvalidSourceError(source);
    this.countGraph(source.blockCount);
  }

  appendGraph(graph: GraphHandle): void {
    this.graphs.appendGraph(graph);
    this.countGraph(getBlockCount(graph));
  }

  private countGraph(blockCount: number): void {
    if (this.graphs.wordCount > MAX_WORD_COUNT) {
      throw new RangeError("A batch is limited to 2 GiB. Split it.");
    }
    this.blockOffsets.push(this.blockCount + blockCount);
  }
}

/** Says which graph of a batch a `TypeError` or `RangeError` is about. */
export function addGraphIndexToError(graphIndex: number, error: unknown): unknown {
  if (!(error instanceof TypeError || error instanceof RangeError)) return error;
  const ErrorClass = error instanceof TypeError ? TypeError : RangeError;
  return new ErrorClass(`Graph ${graphIndex}: ${error.message}`, { cause: error });
}
