import { buildDominatorTree } from "../dominators/tree";
import { CsrGraph } from "../graph/csr-graph";
import { ForestField, StructureField } from "../layout";
import { buildLoopForest } from "../loops/forest";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { searchFromEntry } from "../traversal/depth-first";
import { DispatchGraph, insertDispatchers, Routing } from "./dispatch-graph";
import { routeDeepRegions } from "./limit-depth";
import { routeIrreducibleLoops } from "./make-reducible";
import { placeNodes } from "./placement";
import { StatementWriter } from "./statement-writer";

/** See `StructureField`. It is read in place, and never persisted. */
@unmanaged
export class StructuredProgram extends PackedRecord {}

/**
 * Turns the reachable blocks into statements nested at most `maxDepth` deep, which must be at least
 * `MIN_STRUCTURE_DEPTH`. O(edges × log blocks), at worst once for each bit of `maxDepth`.
 */
export function structureControlFlow(graph: CsrGraph, maxDepth: i32): StructuredProgram {
  const program = scratch.allocateRecord<StructuredProgram>(StructureField.Count);
  let flow = DispatchGraph.fromGraph(graph);
  let dfsTree = searchFromEntry(graph);
  let forest = buildLoopForest(dfsTree);
  let routing: Routing | null = null;
  if (!forest.get(ForestField.IsReducible)) {
    routing = routeIrreducibleLoops(graph, dfsTree, forest);
    flow = insertDispatchers(graph, routing);
    dfsTree = searchFromEntry(flow.graph);
    forest = buildLoopForest(dfsTree);
  }
  const tree = buildDominatorTree(dfsTree);
  const placement = placeNodes(flow, tree, forest);
  let writer = StatementWriter.write(flow, placement);

  if (writer.depth > maxDepth) {
    const depthByPosition = writer.depthByPosition;
    const scratchTop = scratch.getTop();
    // The first height nearly always succeeds, and the last, -1, always does.
    for (let maxHeight = maxDepth; writer.depth > maxDepth;) {
      maxHeight = (maxHeight - 1) >> 1;
      scratch.release(scratchTop);
      const deepRouting = Routing.create(graph, routing);
      routeDeepRegions(
        graph,
        deepRouting,
        dfsTree,
        tree,
        placement.nodes,
        depthByPosition,
        maxDepth,
        maxHeight,
      );
      flow = insertDispatchers(graph, deepRouting);
      writer = writeReducibleGraph(flow);
    }
  }

  program.set(StructureField.Depth, writer.depth);
  program.set(StructureField.UsesState, i32(flow.graph != graph));
  program.attach(StructureField.Instructions, writer.output.finish());
  return program;
}

function writeReducibleGraph(flow: DispatchGraph): StatementWriter {
  const dfsTree = searchFromEntry(flow.graph);
  const placement = placeNodes(flow, buildDominatorTree(dfsTree), buildLoopForest(dfsTree));
  return StatementWriter.write(flow, placement);
}
