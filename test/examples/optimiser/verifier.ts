import assert from "node:assert/strict";
import { dominators, type Cfg } from "blockflow";
import { collectDefinitions, type Block, type Operand } from "../../../examples/optimiser/ir";

/** Asserts the invariants of the intermediate representation, and that it is in SSA form. */
export function assertValidSsa(program: Cfg<Block>) {
  const definingBlockByName = new Map<Operand, Block>();
  for (const block of program.blocks) {
    for (const name of collectDefinitions(block)) {
      assert(!definingBlockByName.has(name), `${name} has several definitions`);
      definingBlockByName.set(name, block);
    }
  }

  const tree = dominators(program);
  const assertDefinedAtExit = (operand: Operand, block: Block) => {
    if (typeof operand === "number") return;
    const definingBlock = definingBlockByName.get(operand);
    const isDefined = definingBlock && tree.dominates(definingBlock, block);
    assert(isDefined, `no definition of ${operand} dominates ${block.label}`);
  };

  for (const block of program.blocks) {
    const { label, phis, body, condition } = block;
    const [successors, predecessors] = [program.successors(block), program.predecessors(block)];
    assert.equal(predecessors.length === 0, block === program.entry, `predecessors of ${label}`);
    assert.equal(new Set(successors).size, successors.length, `parallel edges from ${label}`);
    assert.equal(successors.length === 2, condition !== undefined, `condition of ${label}`);
    assertDefinedAtExit(condition ?? 0, block);
    for (const { target, operands } of phis) {
      assert.equal(operands.size, predecessors.length, `operand count of ${target}`);
      for (const from of predecessors) assertDefinedAtExit(operands.get(from)!, from);
    }
    body.forEach(({ operands }, index) => {
      for (const operand of operands) {
        assertDefinedAtExit(operand, block);
        const isDefinedLater = body.slice(index).some(({ target }) => target === operand);
        assert(!isDefinedLater, `${label} reads ${operand} before its definition`);
      }
    });
  }
}
