import { CsrGraph } from "../graph/csr-graph";
import { EdgeKind } from "../layout";
import { IntArray } from "../memory/int-array";

/**
 * Writes `from, kind, index, to` for `edge` of `block`, which now leads to `target`, at
 * `moves[offset]`. Returns the offset after them.
 */
export function writeMovedEdge(
  graph: CsrGraph,
  block: i32,
  edge: i32,
  target: i32,
  moves: IntArray,
  offset: i32,
): i32 {
  const firstHandler = graph.getFirstHandler(block);
  const isHandler = edge >= firstHandler;
  moves[offset++] = block;
  moves[offset++] = isHandler ? EdgeKind.Handler : EdgeKind.Successor;
  moves[offset++] = edge - (isHandler ? firstHandler : graph.getFirstEdge(block));
  moves[offset++] = target;
  return offset;
}
