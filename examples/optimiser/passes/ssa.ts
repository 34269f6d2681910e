import { placePhis } from "blockflow";
import { collectBlocks, removeUnreachableBlocks, type Graph, type Remarks } from "../graph";
import { collectDefinitions, type Block, type Operand } from "../ir";

/**
 * Converts to pruned SSA form (Cytron et al., 1991): the assignments to `x` become `x.1`, `x.2` and
 * so on. A pass that duplicates assignments restores the form by selecting only their variables.
 */
export function* convertToSsa(
  graph: Graph,
  isSelected: (variable: string) => boolean = () => true,
): Remarks {
  removeUnreachableBlocks(graph);
  const cfg = graph.toCfg();
  const placement = placePhis(cfg, {
    uses: (block) => collectUses(block, cfg.successors(block)),
    defs: (block) => collectDefinitions(block).filter(isSelected),
  });
  for (const block of cfg.blocks) {
    for (const variable of placement.getVariables(block)) {
      const operands = new Map(cfg.predecessors(block).map((from) => [from, variable]));
      block.phis.push({ target: variable, operands });
      yield `placed a phi for ${variable} in ${block.label}`;
    }
  }
  renameVariables(graph, isSelected);
}

/** The variables that `block` reads before it writes them. A phi reads at its predecessor's end. */
function collectUses(block: Block, successors: Block[]): string[] {
  const uses = new Set<Operand>();
  for (const { operands } of successors.flatMap(({ phis }) => phis)) uses.add(operands.get(block)!);
  if (block.condition !== undefined) uses.add(block.condition);
  for (const { target, operands } of [...block.body].reverse()) {
    if (target) uses.delete(target);
    for (const operand of operands) uses.add(operand);
  }
  for (const { target } of block.phis) uses.delete(target);
  return [...uses].filter((operand) => typeof operand === "string");
}

function renameVariables(graph: Graph, isSelected: (variable: string) => boolean): void {
  const versionByVariable = new Map<string, number>();
  const exitNamesByBlock = new Map<Block | undefined, Map<string, string>>();

  for (const block of collectBlocks(graph)) {
    // A block starts with the names at the exit of its immediate dominator.
    const names = new Map(exitNamesByBlock.get(graph.idom(block)));
    const renameUse = (operand: Operand): Operand =>
      typeof operand === "string" && isSelected(operand) ? (names.get(operand) ?? 0) : operand;
    const renameDefinition = (variable: string): string => {
      if (!isSelected(variable)) return variable;
      const version = (versionByVariable.get(variable) ?? 0) + 1;
      versionByVariable.set(variable, version);
      names.set(variable, `${variable}.${version}`);
      return names.get(variable)!;
    };

    for (const phi of block.phis) phi.target = renameDefinition(phi.target);
    for (const instruction of block.body) {
      instruction.operands = instruction.operands.map(renameUse);
      instruction.target &&= renameDefinition(instruction.target);
    }
    if (block.condition !== undefined) block.condition = renameUse(block.condition);
    for (const { operands } of graph.successors(block).flatMap(({ phis }) => phis)) {
      operands.set(block, renameUse(operands.get(block)!));
    }
    exitNamesByBlock.set(block, names);
  }
}
