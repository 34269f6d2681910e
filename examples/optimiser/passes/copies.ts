import { collectBlocks, type Graph, type Remarks } from "../graph";
import { removeDefinitions, replaceOperands, type Operand } from "../ir";

/** Replaces each copy, and each phi with only one value besides itself, by its source. */
export function* propagateCopies(graph: Graph): Remarks {
  const blocks = collectBlocks(graph);
  const sourceByName = new Map<Operand, Operand>();
  const findSource = (operand: Operand): Operand =>
    sourceByName.has(operand) ? findSource(sourceByName.get(operand)!) : operand;

  // Removing one phi can make an earlier one redundant, so iterate to a fixed point.
  let previousSize;
  do {
    previousSize = sourceByName.size;
    for (const block of blocks) {
      const copies = block.body.filter(({ operation }) => operation === "copy");
      for (const { target, operands } of [...block.phis, ...copies]) {
        const sources = new Set([...operands.values()].map(findSource));
        sources.delete(target!);
        if (sources.size !== 1) continue;
        const [source] = sources;
        sourceByName.set(target!, source);
        yield `${target} is ${source}`;
      }
      removeDefinitions(block, (name) => sourceByName.has(name));
    }
  } while (sourceByName.size > previousSize);

  for (const block of blocks) replaceOperands(block, findSource);
}
