import type { Lexer } from "./lexer.js";
import { isSlotNumber } from "./names.js";
import {
  CALL_OPCODES,
  findOpcode,
  MIN_LABEL_COUNT_BY_TERMINATOR,
  VALUE_OPCODES,
} from "./opcodes.js";
import { ASTERISK, END, EQUALS, getDepthChange, LABEL, LOCAL, OPEN_PARENTHESIS } from "./tokens.js";

/**
 * Yields, for each block in order, the number that it has if it is unlabeled. Unnamed parameters,
 * blocks and values share one sequence, whether or not their numbers are written.
 *
 * @param lexer Positioned after the function's opening brace.
 * @param nextSlotNumber The first number after those of the parameters.
 */
export function* generateSlotNumbers(
  lexer: Lexer,
  nextSlotNumber: number,
): Generator<{ block: number; slotNumber: number }, undefined> {
  let blockCount = 0;
  let isInBlock = false;
  /** The name before the `=` of the next instruction. */
  let resultName: string | undefined;
  const assignSlot = (name = '""'): void => {
    if (isSlotNumber(name)) nextSlotNumber = Number(name) + 1;
    else if (name === '""') nextSlotNumber++;
  };

  while (advanceOutsideBrackets(lexer) !== END) {
    if (lexer.token === LABEL) {
      isInBlock = true;
      yield { block: blockCount++, slotNumber: nextSlotNumber };
      assignSlot(lexer.getText());
    } else if (isAssignment(lexer)) {
      resultName = lexer.getText();
    }
    const opcode = findOpcode(lexer);
    if (opcode === undefined) continue;
    if (!isInBlock) yield { block: blockCount++, slotNumber: nextSlotNumber++ };
    isInBlock = !MIN_LABEL_COUNT_BY_TERMINATOR.has(opcode);
    if (opcode.endsWith("tail")) continue;

    const isCall = CALL_OPCODES.has(opcode);
    if (resultName !== undefined && resultName !== '""') assignSlot(resultName);
    else if (isCall ? lexer.lookAhead(() => returnsValue(lexer)) : VALUE_OPCODES.has(opcode))
      assignSlot();
    resultName = undefined;
    // The operation in `atomicrmw volatile add` is not another instruction.
    if (opcode !== "atomicrmw") continue;
    lexer.next();
    if (lexer.isKeyword("volatile")) lexer.next();
  }
}

/** Whether the current token is the `%name` of `%name =`. */
export function isAssignment(lexer: Lexer): boolean {
  return lexer.token === LOCAL && lexer.lookAhead(() => lexer.next() === EQUALS);
}

/** Advances to the next token, first skipping the group that the current token opens, if any. */
function advanceOutsideBrackets(lexer: Lexer): number {
  let depth = getDepthChange(lexer.token);
  while (depth > 0 && lexer.next() !== END) depth += getDepthChange(lexer.token);
  return lexer.next();
}

/** Consumes a call, and returns whether its return type is other than `void`. */
function returnsValue(lexer: Lexer): boolean {
  let isVoid = false;
  while (advanceOutsideBrackets(lexer) !== END) {
    if (lexer.isKeyword("to") || findOpcode(lexer) || isAssignment(lexer)) break;
    if (lexer.isKeyword("void")) isVoid = true;
    // `void ()*` is a pointer.
    else if (lexer.token === ASTERISK) return true;
    else if (lexer.token === LOCAL && lexer.lookAhead(() => lexer.next() !== OPEN_PARENTHESIS)) {
      // The type may be a struct, or an alias of a function type that returns `void`.
      throw lexer.createError(
        `Cannot number the unlabeled blocks after a call of type %${lexer.getText()} ` +
          "whose result has no name. Label the blocks, or rewrite the file with opt -S.",
      );
    }
  }
  return !isVoid;
}
