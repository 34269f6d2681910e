import { StructureOp } from "../layout";
import { IntArray, IntArrayView } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/** `BinaryBranch`, `Block` and `Loop`. */
const MAX_WORDS_PER_NODE = 11;
/** `SetState`, a jump, and an `Arm` with one edge. */
const MAX_WORDS_PER_EDGE = 8;

/** The statement tree in postfix form: instructions for a stack machine. See `StructureOp`. */
@unmanaged
export class InstructionBuffer {
  /** The number of statements and arms that the instructions so far leave on the stack. */
  stackHeight: i32;
  private words: IntArray;
  private wordCount: i32;

  static create(nodeCount: i32, edgeCount: i32): InstructionBuffer {
    const buffer = scratch.allocateObject<InstructionBuffer>();
    const capacity = MAX_WORDS_PER_NODE * nodeCount + MAX_WORDS_PER_EDGE * (edgeCount + 1);
    buffer.words = scratch.allocateArray(capacity);
    buffer.wordCount = 0;
    buffer.stackHeight = 0;
    return buffer;
  }

  /** Writes an instruction that pushes one statement. */
  @inline
  writeLeaf(op: StructureOp, operand: i32): void {
    this.append(op, operand, 2);
    this.stackHeight++;
  }

  /** Writes an instruction that replaces all above the stack height `start` by their parent. */
  @inline
  writeParent(op: StructureOp, operand: i32, start: i32): void {
    this.append(op, operand, 3)[2] = this.stackHeight - start;
    this.stackHeight = start + 1;
  }

  @inline
  writeParallelEdge(edgeIndex: i32): void {
    this.append(StructureOp.ParallelEdge, edgeIndex, 2);
  }

  /** The arms are above the stack height `start`. */
  @inline
  writeBranch(block: i32, start: i32, lastArmIndex: i32): void {
    const instruction = this.append(StructureOp.Branch, block, 4);
    instruction[2] = this.stackHeight - start;
    instruction[3] = lastArmIndex;
    this.stackHeight = start + 2;
  }

  /** The two bodies are above the stack heights `start` and `lastArmStart`. */
  @inline
  writeBinaryBranch(block: i32, start: i32, lastArmStart: i32, lastArmIndex: i32): void {
    const instruction = this.append(StructureOp.BinaryBranch, block, 5);
    instruction[2] = this.stackHeight - start;
    instruction[3] = this.stackHeight - lastArmStart;
    instruction[4] = lastArmIndex;
    this.stackHeight = start + 2;
  }

  @inline
  private append(op: StructureOp, operand: i32, wordCount: i32): IntArrayView {
    const instruction = IntArrayView.fromRange(this.words, this.wordCount, wordCount);
    this.wordCount += wordCount;
    instruction[0] = op;
    instruction[1] = operand;
    return instruction;
  }

  finish(): IntArray {
    return this.words.truncate(this.wordCount);
  }
}
