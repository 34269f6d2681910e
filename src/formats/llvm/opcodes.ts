import type { Lexer } from "./lexer.js";
import { COMMA, OPEN_PARENTHESIS, WORD } from "./tokens.js";

export const MIN_LABEL_COUNT_BY_TERMINATOR = new Map([
  ["br", 1],
  ["ret", 0],
  ["switch", 1],
  ["invoke", 2],
  ["callbr", 1],
  ["resume", 0],
  ["catchret", 1],
  ["indirectbr", 0],
  ["cleanupret", 0],
  ["unreachable", 0],
  ["catchswitch", 1],
]);

const createKeywordSet = (keywords: string): Set<string> => new Set(keywords.split(/\s+/));

/** The instructions that always define a value. */
export const VALUE_OPCODES = createKeywordSet(`fneg add fadd sub fsub mul fmul udiv sdiv fdiv urem
  srem frem shl lshr ashr and or xor extractelement insertelement shufflevector extractvalue
  insertvalue alloca load cmpxchg atomicrmw getelementptr trunc zext sext fptrunc fpext fptoui
  fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast icmp fcmp phi select
  freeze va_arg landingpad catchpad cleanuppad catchswitch`);

/** The instructions that define a value unless their return type is `void`. */
export const CALL_OPCODES = createKeywordSet("call invoke callbr");

const OPCODES = new Set([
  ...MIN_LABEL_COUNT_BY_TERMINATOR.keys(),
  ...VALUE_OPCODES,
  ...CALL_OPCODES,
  ...createKeywordSet("store fence tail musttail notail"),
]);

/** The keywords between the opcode of a constant expression and its opening parenthesis. */
const CONSTANT_EXPRESSION_FLAG =
  /^(?:nuw|nsw|nusw|exact|inbounds|inrange|[ou]?(?:eq|ne)|[osu][gl][te]|ord|uno|true|false)$/;

/** Returns the current token's text if it is the opcode of an instruction, not of a constant. */
export function findOpcode(lexer: Lexer): string | undefined {
  if (lexer.token !== WORD || isFieldName(lexer)) return undefined;
  const opcode = lexer.getText();
  if (!OPCODES.has(opcode)) return undefined;
  const isConstantExpression =
    VALUE_OPCODES.has(opcode) &&
    lexer.lookAhead(() => {
      while (lexer.next() === WORD && CONSTANT_EXPRESSION_FLAG.test(lexer.getText()));
      return lexer.token === OPEN_PARENTHESIS;
    });
  return isConstantExpression ? undefined : opcode;
}

/** Whether the current token is positioned like `ret` in `captures(address, ret: provenance)`. */
export function isFieldName({ previousToken }: Lexer): boolean {
  return previousToken === OPEN_PARENTHESIS || previousToken === COMMA;
}
