import { structureControlFlow } from "blockflow";
import type { BranchArm, Cfg, Statement, StructureOptions } from "blockflow";
import { formatLines, type Lines } from "./lines";

/** The source text of a function's parts. It must not declare `state` or `error`. */
export interface JavaScriptSource<Block> {
  /** The block's statements, without its terminator. Use variables of the whole function. */
  emitCode(block: Block): string[];
  /**
   * An expression that has no side effects and does not throw. With two successors, it is truthy
   * for the first. With more, it is the index of the successor to take.
   */
  emitCondition(block: Block): string;
  /**
   * The statements that run on an edge: the copies for the phis of `to`. On a handler edge they can
   * save the exception, `error`, which may be out of scope in the code of `to`.
   */
  emitCopies?(from: Block, to: Block): string[];
  /** The terminator of a block without successors. Defaults to `return;`. */
  emitReturn?(block: Block): string;
  /** For a block with several handlers: the index of the one that catches `error`. */
  emitHandlerIndex?(block: Block): string;
}

/** Returns the body of a JavaScript function that runs `cfg`. */
export function emitJavaScript<Block>(
  cfg: Cfg<Block>,
  source: JavaScriptSource<Block>,
  options?: StructureOptions,
): string {
  const { body, usesState } = structureControlFlow(cfg, options);
  const lines = new JavaScriptEmitter(cfg, source).emitList(body);
  return formatLines(usesState ? ["let state;", ...lines] : lines);
}

interface SwitchCase {
  values: number[];
  lines: Lines;
}

/** The labels that a plain `break` and a plain `continue` refer to. */
interface ImplicitLabels {
  break?: number;
  continue?: number;
}

class JavaScriptEmitter<Block> {
  private readonly usedLabels = new Set<number>();

  constructor(
    private readonly cfg: Cfg<Block>,
    private readonly source: JavaScriptSource<Block>,
  ) {}

  emitList(body: Statement<Block>[], implicit: ImplicitLabels = {}): Lines {
    const lines: Lines = [];
    body.forEach((statement, index) => {
      // A branch emits its block's code, which may have to be inside a `try`.
      if (body[index + 1]?.kind === "branch") return;
      for (const line of this.emitStatement(statement, implicit)) lines.push(line);
    });
    return lines;
  }

  private emitStatement(statement: Statement<Block>, implicit: ImplicitLabels): Lines {
    switch (statement.kind) {
      case "code":
        return this.emitStraightLine(statement.block);
      case "branch":
        return this.emitBranch(statement.block, statement.arms, implicit);
      case "block":
        return [`label${statement.label}: {`, this.emitList(statement.body, implicit), "}"];
      case "loop": {
        const { label } = statement;
        const lines = this.emitList(statement.body, { break: label, continue: label });
        const prefix = this.usedLabels.has(label) ? `label${label}: ` : "";
        return [`${prefix}while (true) {`, lines, "}"];
      }
      case "break":
      case "continue":
        if (implicit[statement.kind] === statement.label) return [`${statement.kind};`];
        this.usedLabels.add(statement.label);
        return [`${statement.kind} label${statement.label};`];
      case "setState":
        return [`state = ${statement.value};`];
      case "dispatch": {
        const cases = statement.arms.map((arm) => ({
          values: [arm.value],
          lines: this.emitCaseBody(arm.body, implicit),
        }));
        return emitSwitch("state", cases);
      }
    }
  }

  private emitStraightLine(block: Block): Lines {
    const [successor] = this.cfg.successors(block);
    const end =
      successor === undefined ? this.emitReturn(block) : this.emitCopies(block, successor);
    return [...this.source.emitCode(block), ...end];
  }

  private emitBranch(block: Block, arms: BranchArm<Block>[], implicit: ImplicitLabels): Lines {
    const { cfg, source } = this;
    const successors = cfg.successors(block);
    const targets = [...successors, ...cfg.handlers(block)];
    const emitCases = (selectedArms: BranchArm<Block>[], firstIndex: number, isSwitch: boolean) =>
      selectedArms.map(({ edgeIndices, body }): SwitchCase => ({
        values: edgeIndices.map((index) => index - firstIndex),
        lines: [
          ...this.emitCopies(block, targets[edgeIndices[0]]),
          ...(isSwitch ? this.emitCaseBody(body, implicit) : this.emitList(body, implicit)),
        ],
      }));

    const code = source.emitCode(block);
    const successorArms = arms.filter((arm) => arm.edgeIndices[0] < successors.length);
    const isSwitch = successors.length > 2 && successorArms.length > 1;
    const cases = emitCases(successorArms, 0, isSwitch);
    let terminator: Lines;
    if (cases.length < 2) terminator = cases[0]?.lines ?? this.emitReturn(block);
    else if (isSwitch) terminator = emitSwitch(source.emitCondition(block), cases);
    else terminator = emitIf(source.emitCondition(block), cases[0].lines, cases[1].lines);
    if (successorArms.length === arms.length) return [...code, ...terminator];

    const handlerArms = arms.slice(successorArms.length);
    const handlerCases = emitCases(handlerArms, successors.length, handlerArms.length > 1);
    const handler =
      handlerCases.length > 1
        ? emitSwitch(this.emitHandlerIndex(block), handlerCases)
        : handlerCases[0].lines;
    // The handlers cover this block only, so other blocks must stay outside the `try`.
    if (!successorArms.some((arm) => arm.body.some(canContainCode))) {
      return emitTry([...code, ...terminator], handler);
    }
    const label = `try${cfg.indexOf(block)}`;
    const hasJump = handlerArms.every((arm) => this.endsWithJump(arm.body));
    const catchLines = hasJump ? handler : [...handler, `break ${label};`];
    return [`${label}: {`, [...emitTry(code, catchLines), ...terminator], "}"];
  }

  /** Inside a `switch`, a plain `break` leaves the `switch` instead of the enclosing loop. */
  private emitCaseBody(body: Statement<Block>[], implicit: ImplicitLabels): Lines {
    const lines = this.emitList(body, { continue: implicit.continue });
    if (!this.endsWithJump(body)) lines.push("break;");
    return lines;
  }

  /** Whether the last statement is a `break`, a `continue` or a block that ends the function. */
  private endsWithJump(body: Statement<Block>[]): boolean {
    const last = body.at(-1);
    if (last?.kind === "code") return this.cfg.successors(last.block).length === 0;
    return last?.kind === "break" || last?.kind === "continue";
  }

  private emitCopies(from: Block, to: Block): string[] {
    return this.source.emitCopies?.(from, to) ?? [];
  }

  private emitReturn(block: Block): string[] {
    return [this.source.emitReturn?.(block) ?? "return;"];
  }

  private emitHandlerIndex(block: Block): string {
    if (this.source.emitHandlerIndex) return this.source.emitHandlerIndex(block);
    const index = this.cfg.indexOf(block);
    throw new TypeError(
      `source.emitHandlerIndex is required: block ${index} has several handlers.`,
    );
  }
}

function canContainCode({ kind }: Statement<unknown>): boolean {
  return kind !== "break" && kind !== "continue" && kind !== "setState";
}

function emitIf(condition: string, thenLines: Lines, elseLines: Lines): Lines {
  if (elseLines.length === 0) return [`if (${condition}) {`, thenLines, "}"];
  if (thenLines.length === 0) return [`if (!(${condition})) {`, elseLines, "}"];
  return [`if (${condition}) {`, thenLines, "} else {", elseLines, "}"];
}

function emitSwitch(expression: string, cases: SwitchCase[]): Lines {
  const caseLines: Lines = [];
  for (const { values, lines } of cases) caseLines.push(`case ${values.join(": case ")}:`, lines);
  return [`switch (${expression}) {`, caseLines, "}"];
}

function emitTry(tryLines: Lines, catchLines: Lines): Lines {
  return ["try {", tryLines, "} catch (error) {", catchLines, "}"];
}
