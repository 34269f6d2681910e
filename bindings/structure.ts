import { StructureField, StructureOp } from "../assembly/layout";
import type { GraphHandle } from "./graph";
import { beginAnalysis, ensureResident, getFieldAddress, readField } from "./runtime";
import { toWordIndex, type Address } from "./runtime/address";
import { heap } from "./runtime/heap";

export { MIN_STRUCTURE_DEPTH } from "../assembly/layout";

/** One statement of a structured program. */
export type Statement<Block = number> =
  /** Runs the block's instructions, and ends the function if the block has no edges. */
  | { kind: "code"; block: Block }
  /** Directly after the block's `code`: runs the arm of the edge that the block takes. */
  | { kind: "branch"; block: Block; arms: BranchArm<Block>[] }
  /** Runs `body`: a `block` once, and a `loop` repeatedly. */
  | { kind: "block" | "loop"; label: number; body: Statement<Block>[] }
  /** Leaves the enclosing `block` or `loop` with this label, or restarts that `loop`. */
  | { kind: "break" | "continue"; label: number }
  /** Assigns to the function's one state variable. */
  | { kind: "setState"; value: number }
  /** Runs the arm whose `value` is in the state variable. */
  | { kind: "dispatch"; arms: DispatchArm<Block>[] };

export interface BranchArm<Block = number> {
  /** Ascending indices into the block's successors and then its handlers: one kind, one target. */
  edgeIndices: number[];
  body: Statement<Block>[];
}

export interface DispatchArm<Block = number> {
  /** The arm's index in `arms`. */
  value: number;
  body: Statement<Block>[];
}

export interface StructuredProgram<Block> {
  readonly body: Statement<Block>[];
  readonly depth: number;
  readonly usesState: boolean;
}

/** `getBlock` runs while the kernel's result is read, so it must not run user code. */
interface BlockSource<Block> {
  getBlock(index: number): Block;
}

export function structureControlFlow<Block>(
  graph: GraphHandle,
  maxDepth: number,
  blocks: BlockSource<Block>,
): StructuredProgram<Block> {
  const program = beginAnalysis(graph).structureControlFlow(ensureResident(graph), maxDepth);
  return {
    body: buildStatements(getFieldAddress(program, StructureField.Instructions), blocks),
    depth: readField(program, StructureField.Depth),
    usesState: readField(program, StructureField.UsesState) !== 0,
  };
}

/** Runs the stack machine of `StructureOp`. */
function buildStatements<Block>(
  instructions: Address<"IntArray">,
  blocks: BlockSource<Block>,
): Statement<Block>[] {
  const words = heap;
  // Arms are on the stack too, until their `branch` or `dispatch` pops them.
  const stack: unknown[] = [];
  let height = 0;
  let offset = toWordIndex(instructions) + 1;
  for (const end = offset + words[offset - 1]; offset < end;) {
    const op: StructureOp = words[offset++];
    const operand = words[offset++];
    if (op === StructureOp.Code) {
      stack[height++] = { kind: "code", block: blocks.getBlock(operand) };
    } else if (op === StructureOp.BinaryBranch) {
      const count = words[offset++];
      const lastCount = words[offset++];
      const isSwapped = words[offset++] === 0;
      height -= count;
      const first = copyRange(stack, height, count - lastCount);
      const last = copyRange(stack, height + count - lastCount, lastCount);
      const arms = [
        { edgeIndices: [0], body: isSwapped ? last : first },
        { edgeIndices: [1], body: isSwapped ? first : last },
      ];
      const block = blocks.getBlock(operand);
      stack[height++] = { kind: "code", block };
      stack[height++] = { kind: "branch", block, arms };
    } else if (op <= StructureOp.Continue) {
      stack[height++] = { kind: op === StructureOp.Break ? "break" : "continue", label: operand };
    } else if (op === StructureOp.SetState) {
      stack[height++] = { kind: "setState", value: operand };
    } else if (op === StructureOp.ParallelEdge) {
      (stack[height - 1] as BranchArm<Block>).edgeIndices.push(operand);
    } else {
      const count = words[offset++];
      height -= count;
      const children = copyRange(stack, height, count);
      if (op === StructureOp.Branch) {
        const block = blocks.getBlock(operand);
        stack[height++] = { kind: "code", block };
        stack[height++] = { kind: "branch", block, arms: moveLast(children, words[offset++]) };
      } else {
        stack[height++] = createParent(op, operand, children);
      }
    }
  }
  return copyRange(stack, 0, height) as Statement<Block>[];
}

function createParent(op: StructureOp, operand: number, children: unknown[]): object {
  if (op === StructureOp.BranchArm) return { edgeIndices: [operand], body: children };
  if (op === StructureOp.DispatchArm) return { value: operand, body: children };
  if (op === StructureOp.Dispatch) return { kind: "dispatch", arms: children };
  return { kind: op === StructureOp.Loop ? "loop" : "block", label: operand, body: children };
}

/** Most lists are short, and a literal is allocated fastest. */
function copyRange<Item>(items: Item[], start: number, count: number): Item[] {
  if (count === 0) return [];
  if (count === 1) return [items[start]];
  if (count === 2) return [items[start], items[start + 1]];
  if (count === 3) return [items[start], items[start + 1], items[start + 2]];
  return items.slice(start, start + count);
}

function moveLast<Item>(items: Item[], newIndex: number): Item[] {
  const last = items[items.length - 1];
  for (let index = items.length - 1; index > newIndex; index--) items[index] = items[index - 1];
  items[newIndex] = last;
  return items;
}
