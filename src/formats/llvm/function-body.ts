import { MAX_BLOCK_COUNT } from "../../validation/limits.js";
import { createBlockLimitError, type FormatError } from "../format-error.js";
import { createFunctionGraph, type FunctionGraph } from "../function-graph.js";
import { addBlockTexts } from "./block-text.js";
import { matchCanonicalCase, skipOperandList, skipToBlockEnd } from "./fast-path.js";
import type { Lexer } from "./lexer.js";
import { parseName } from "./names.js";
import { findOpcode, isFieldName, MIN_LABEL_COUNT_BY_TERMINATOR } from "./opcodes.js";
import { isAssignment, generateSlotNumbers } from "./slot-numbers.js";
import {
  CLOSE_BRACE,
  CLOSE_PARENTHESIS,
  COMMA,
  END,
  LABEL,
  LOCAL,
  OPEN_BRACE,
  OPEN_BRACKET,
  OPEN_PARENTHESIS,
  WORD,
} from "./tokens.js";

/** At this block count, the remaining blocks are counted before any more are stored. */
const LIMIT_CHECK_BLOCK_COUNT = 500_000;

/** Parses the blocks between the braces of one function. */
export class FunctionBodyParser {
  private readonly lexer: Lexer;
  private readonly functionName: string;
  private readonly bodyStart: number;
  private readonly firstSlotNumber: number;
  private slotNumbers: ReturnType<typeof generateSlotNumbers> | undefined;
  private readonly blockNames: string[] = [];
  private readonly blockByName = new Map<string, number>();
  private readonly firstEdgeByBlock: number[] = [];
  private readonly targetNameByEdge: string[] = [];
  private readonly offsetByEdge: number[] = [];
  /** The blocks whose last edge is a handler. */
  private readonly blocksWithHandler: number[] = [];
  /** Where each block's instructions start. Recorded only if they are to be read. */
  private blockOffsets: number[] | undefined;

  /** `lexer` is positioned after the opening brace. `firstSlotNumber` names an unlabeled entry. */
  constructor(lexer: Lexer, functionName: string, firstSlotNumber: number) {
    this.lexer = lexer;
    this.functionName = functionName;
    this.bodyStart = lexer.position;
    this.firstSlotNumber = firstSlotNumber;
  }

  parse(shouldReadInstructions = false): FunctionGraph {
    const { lexer } = this;
    if (shouldReadInstructions) this.blockOffsets = [];
    if (this.nextToken() === CLOSE_BRACE) {
      throw lexer.createError(`@${this.functionName} has no blocks.`);
    }
    // Each iteration starts at the first token of a block.
    while (lexer.token !== CLOSE_BRACE) {
      const label = lexer.token === LABEL ? parseName(lexer) : "";
      if (lexer.token !== LABEL) lexer.position = lexer.getTokenOffset();
      this.addBlock(label || this.getSlotNumber(), lexer.start);
      const opcode = this.skipToTerminator();
      if (opcode === undefined) lexer.next();
      else this.parseTerminator(opcode);
    }
    const graph = this.buildGraph();
    if (this.blockOffsets) addBlockTexts(graph, lexer, [...this.blockOffsets, lexer.start]);
    return graph;
  }

  private nextToken(): number {
    const { lexer } = this;
    if (lexer.next() === END || lexer.isKeyword("define")) throw this.createUnclosedBodyError();
    return lexer.token;
  }

  /**
   * Advances to the opcode of the next terminator that the fast path does not parse, and returns
   * it. Returns `undefined` if the fast path parses the function's last terminator.
   */
  private skipToTerminator(): string | undefined {
    const { lexer } = this;
    for (;;) {
      const blockEnd = skipToBlockEnd(lexer);
      if (blockEnd) {
        if (blockEnd[1] !== undefined) this.addEdge(blockEnd[1]);
        if (blockEnd[2] !== undefined) this.addEdge(blockEnd[2]);
        if (blockEnd[3] === undefined) return undefined;
        this.addBlock(blockEnd[3], lexer.position);
        continue;
      }
      // `skipToBlockEnd` may stop at the punctuation before the token that it found.
      while (lexer.next() === OPEN_PARENTHESIS || lexer.token === COMMA);
      if (lexer.token === WORD && !isFieldName(lexer)) {
        const keyword = lexer.getText();
        if (MIN_LABEL_COUNT_BY_TERMINATOR.has(keyword)) return keyword;
      }
      if (lexer.token === LABEL && !isFieldName(lexer)) throw this.createMissingTerminatorError();
      if (lexer.token === END || lexer.isKeyword("define")) {
        const isClosed = lexer.text.slice(this.bodyStart, lexer.start).includes("\n}");
        throw isClosed ? this.createMissingTerminatorError() : this.createUnclosedBodyError();
      }
    }
  }

  /** Adds the edges of a terminator, and advances to the next block or to the closing brace. */
  private parseTerminator(opcode: string): void {
    const { lexer } = this;
    const { start } = lexer;
    const firstEdge = this.targetNameByEdge.length;
    let minLabelCount = MIN_LABEL_COUNT_BY_TERMINATOR.get(opcode)!;
    let isAfterUnwind = false;
    let isInUseListOrder = false;
    this.nextToken();
    if (opcode === "br" && !lexer.isKeyword("label")) minLabelCount = 2;

    for (let parenthesisDepth = 0, braceDepth = 0; ; this.nextToken()) {
      const { token } = lexer;
      if (token === OPEN_PARENTHESIS) parenthesisDepth++;
      else if (token === CLOSE_PARENTHESIS) parenthesisDepth--;
      else if (token === OPEN_BRACE) braceDepth++;
      else if (token === CLOSE_BRACE && braceDepth-- === 0) break;
      if (token === OPEN_PARENTHESIS) skipOperandList(lexer);
      if (parenthesisDepth > 0) continue;
      if (token === OPEN_BRACKET && opcode === "switch") {
        for (let target; (target = matchCanonicalCase(lexer));) this.addEdge(target);
      }

      if (lexer.isKeyword("label") && !isInUseListOrder) {
        if (this.nextToken() !== LOCAL) {
          throw lexer.createError('Expected a block such as %exit after "label".');
        }
        this.addEdge(parseName(lexer));
        // A `cleanupret` has no other edge, so its unwind edge is a successor.
        if (isAfterUnwind && opcode !== "cleanupret") {
          this.blocksWithHandler.push(this.blockNames.length - 1);
        }
      } else if (token === LABEL || isAssignment(lexer) || findOpcode(lexer)) break;
      isAfterUnwind = lexer.isKeyword("unwind");
      isInUseListOrder ||= lexer.isKeyword("uselistorder");
    }

    const labelCount = this.targetNameByEdge.length - firstEdge;
    if (labelCount < minLabelCount) {
      const reason = `Too few label operands for "${opcode}": expected ${minLabelCount}, got ${labelCount}.`;
      throw lexer.createError(reason, start);
    }
  }

  /** Returns the number of the block being added. Only the entry's is known without a second pass. */
  private getSlotNumber(): string {
    const block = this.blockNames.length;
    if (block === 0) return String(this.firstSlotNumber);
    this.slotNumbers ??= generateSlotNumbers(this.lexer.fork(this.bodyStart), this.firstSlotNumber);
    for (;;) {
      const { value } = this.slotNumbers.next();
      if (!value) throw this.createUnclosedBodyError();
      if (value.block === block) return String(value.slotNumber);
    }
  }

  private addBlock(name: string, offset: number): void {
    const block = this.blockNames.push(name) - 1;
    if (this.blockByName.set(name, block).size === block) {
      throw this.lexer.createError(`@${this.functionName} has two blocks named %${name}.`, offset);
    }
    this.firstEdgeByBlock.push(this.targetNameByEdge.length);
    this.blockOffsets?.push(this.lexer.position);
    if (block === LIMIT_CHECK_BLOCK_COUNT) this.checkBlockLimit();
  }

  private addEdge(targetName: string): void {
    this.targetNameByEdge.push(targetName);
    this.offsetByEdge.push(this.lexer.start);
  }

  /** Counts the function's terminators, which is much faster than storing its blocks. */
  private checkBlockLimit(): void {
    const lexer = this.lexer.fork(this.bodyStart);
    let blockCount = 0;
    while (lexer.next() !== END && !lexer.isKeyword("define")) {
      if (lexer.token !== WORD || isFieldName(lexer)) continue;
      if (MIN_LABEL_COUNT_BY_TERMINATOR.has(lexer.getText()) && ++blockCount > MAX_BLOCK_COUNT) {
        throw createBlockLimitError(this.lexer.getLine(this.bodyStart - 1));
      }
    }
  }

  private buildGraph(): FunctionGraph {
    const { blockNames, firstEdgeByBlock } = this;
    const targets = this.targetNameByEdge.map((name, edge) => {
      const target = this.blockByName.get(name);
      if (target !== undefined) return target;
      const reason = `@${this.functionName} has no block %${name} to branch to.`;
      throw this.lexer.createError(reason, this.offsetByEdge[edge]);
    });
    firstEdgeByBlock.push(targets.length);
    const successors = blockNames.map((_, block) =>
      targets.slice(firstEdgeByBlock[block], firstEdgeByBlock[block + 1]),
    );
    const handlers = this.blocksWithHandler.length > 0 ? blockNames.map((): number[] => []) : [];
    for (const block of this.blocksWithHandler) handlers[block] = successors[block].splice(-1);
    return createFunctionGraph(this.functionName, successors, handlers, 0, blockNames);
  }

  private createMissingTerminatorError(): FormatError {
    const reason = `Block %${this.blockNames.at(-1)} of @${this.functionName} has no terminator.`;
    return this.lexer.createError(reason);
  }

  private createUnclosedBodyError(): FormatError {
    const reason = `The body of @${this.functionName} has no closing brace.`;
    return this.lexer.createError(reason, this.bodyStart - 1);
  }
}
