// Regular expressions for the most frequent constructs, in the canonical form that LLVM prints.
// They run as native code from their first use, while the lexer depends on JIT warm-up. The lexer
// handles whatever they do not match, and a property test compares the two.

import type { Lexer } from "./lexer.js";
import { decodeName } from "./names.js";
import { MIN_LABEL_COUNT_BY_TERMINATOR } from "./opcodes.js";

const { raw } = String;
/** An unquoted name, or a number without leading zeros. */
const NAME = raw`(?:[-a-zA-Z$._][-\w$.]*|[1-9]\d*|0)`;

/** Matches the start of a top-level entity, and nothing inside another entity. */
export const ENTITY_START = raw`define |declare |attributes #|source_filename |target [a-z]+ = |[@!^$](?:[-\w$.]+|"[^"\n]*") = |%(?:[-\w$.]+|"[^"\n]*") = type `;

// The upper bounds limit the size of the backtracking stack.
const ENTITY_LINE = raw`[^\n"/;]*(?:"[^\n"]*"[^\n"/;]*){0,999}\n(?:(?:;[^\n]*)?\n){0,9}`;
const ENTITY_LINES = new RegExp(raw`(?:${ENTITY_LINE}(?=![0-9]+ = |${ENTITY_START})){1,99}`, "y");

const ATTRIBUTES = raw`[^(){},%"/;\n]*`;
const ARGUMENT = raw`\((?:[^()%"/;\n]*|%[a-z][-\w$.]*|%"[^"%\n]*")\)`;
const PARAMETER = raw` ?[a-z]${ATTRIBUTES}(?:${ARGUMENT}${ATTRIBUTES}){0,99}(?<= )%${NAME}`;
const BODY_START = raw`\n(?:${NAME}:|  (?:%${NAME} = |(?:tail|call|store|br|ret|switch) ))`;

/** The text after `define`, through the opening brace. Captures the name and the parameters. */
const HEADER = new RegExp(
  raw` [^@"/;\n]*@(${NAME}|"[ !#-~]*")\((${PARAMETER}(?:,${PARAMETER}){0,999})?\)[^{"/;\n]*\{(?=${BODY_START})`,
  "y",
);

const LABEL_LINE = raw`\n\n?(${NAME}):(?: +;[^\n]*)?(?=\n)`;
const BRANCH = raw`br(?<=\n  br) (?:i1 %${NAME}, label %(${NAME}), )?label %(${NAME})`;
const RETURN = raw`ret(?<=\n  ret) (?:void|(?:i\d+|ptr) (?:%${NAME}|-?\d+))`;
const UNREACHABLE = raw`unreachable(?<=\n  unreachable)`;
const ATTACHMENTS = raw`(?:, ![a-z.]+ !\d+){0,9}`;
const SIGNIFICANT_TOKEN = raw`["/;:]|(?:${[...MIN_LABEL_COUNT_BY_TERMINATOR.keys()].join("|")}|define)\b`;

const BLOCK_END = new RegExp(
  raw`(?:${BRANCH}|${RETURN}|${UNREACHABLE})${ATTACHMENTS}(?:${LABEL_LINE}|(?=\n\}))|(${SIGNIFICANT_TOKEN})`,
  "g",
);

const SWITCH_CASE = new RegExp(raw`\n {4}i\d+ -?\d+, label %(${NAME})(?=\n)`, "y");
const OPERAND_LIST = /[^()"/;]*(?:\([^()"/;]*\)[^()"/;]*){0,999}(?=\))/y;
const DEFINE = /define/g;

/** Returns the offset of the next `define`, even in a string or a name, or else the text's length. */
export function findDefineOffset(text: string, start: number): number {
  DEFINE.lastIndex = start;
  return DEFINE.test(text) ? DEFINE.lastIndex - DEFINE.source.length : text.length;
}

/** Consumes one line of a `switch`, and returns its target. */
export function matchCanonicalCase(lexer: Lexer): string | undefined {
  return consumeMatch(lexer, SWITCH_CASE)?.[1];
}

/** After an opening parenthesis, skips to the closing one if no string or comment intervenes. */
export function skipOperandList(lexer: Lexer): void {
  consumeMatch(lexer, OPERAND_LIST);
}

function consumeMatch(lexer: Lexer, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = lexer.position;
  const match = lexer.useFastPath ? pattern.exec(lexer.text) : null;
  if (match) lexer.position = pattern.lastIndex;
  return match;
}

/**
 * Skips consecutive one-line entities from `start`, and returns whether there were any. `limit` is
 * the offset of the next `define`, which may be in the middle of a line.
 */
export function skipCanonicalEntities(lexer: Lexer, start: number, limit: number): boolean {
  if (!lexer.useFastPath) return false;
  const text = lexer.text.slice(0, limit + "define ".length);
  let end = (ENTITY_LINES.lastIndex = start);
  while (end < limit && ENTITY_LINES.test(text)) end = ENTITY_LINES.lastIndex;
  if (end > start) lexer.position = end;
  return end > start;
}

/** Consumes a function header, and returns its name and the first slot number of its body. */
export function matchCanonicalHeader(lexer: Lexer): [string, number] | undefined {
  const match = consumeMatch(lexer, HEADER);
  if (!match) return undefined;
  const lastSlotNumber = /.*%(\d+)/y.exec(match[2] ?? "")?.[1] ?? -1;
  return [decodeName(match[1]), Number(lastSlotNumber) + 1];
}

/** A `br`, `ret` or `unreachable`, with the label of the next block if there is one. */
export type CanonicalBlockEnd = [
  text: string,
  trueTarget?: string,
  lastTarget?: string,
  nextLabel?: string,
];

/**
 * Skips the instructions that cannot end the current block. Consumes and returns a canonical
 * terminator, or else stops before the next token that requires the lexer.
 */
export function skipToBlockEnd(lexer: Lexer): CanonicalBlockEnd | undefined {
  if (!lexer.useFastPath) return undefined;
  BLOCK_END.lastIndex = lexer.position;
  const match = BLOCK_END.exec(lexer.text);
  if (match && match[4] === undefined) {
    lexer.start = match.index;
    lexer.position = BLOCK_END.lastIndex;
    return match as unknown as CanonicalBlockEnd;
  }
  lexer.skipTo(match ? match.index : lexer.text.length);
  return undefined;
}
