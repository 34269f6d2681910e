import { insertPreheaders } from "blockflow";
import { redirectEdgeWithPhis, type Graph, type Remarks } from "../graph";
import { createBlock } from "../ir";

/** Gives every loop with one entry a preheader: `insertPreheaders` says which edges must move. */
export function* addPreheaders(graph: Graph): Remarks {
  const { cfg, insertedBlocks, movedEdges } = insertPreheaders(graph.toCfg(), (header) =>
    createBlock(`${header.label}.preheader`),
  );

  for (const preheader of insertedBlocks) {
    const [header] = cfg.successors(preheader);
    graph.addEdge(graph.addBlock(preheader), header);
    // The values from outside the loop now merge in the preheader. Renaming never uses version 0.
    for (const { target, operands } of header.phis) {
      preheader.phis.push({ target: `${target}.0`, operands: new Map() });
      operands.set(preheader, `${target}.0`);
    }
    yield `inserted ${preheader.label}`;
  }
  for (const { from, to: preheader } of movedEdges) {
    const [header] = cfg.successors(preheader);
    redirectEdgeWithPhis(graph, from, header, preheader);
  }
}
