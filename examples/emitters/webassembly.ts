import { structureControlFlow } from "blockflow";
import type { Cfg, Statement, StructureOptions } from "blockflow";
import { formatLines, type Lines } from "./lines";

/** The parts of a function, in WebAssembly's text format. It must not declare `$state`. */
export interface WebAssemblySource<Block> {
  /** The block's instructions. Without successors, they leave the function's results on the stack. */
  emitCode(block: Block): string[];
  /**
   * Pushes the index of the edge to take, counting successors and then handlers. A block that has
   * only handlers pushes any other number to end the function, which must then have no results.
   */
  emitEdgeIndex(block: Block): string;
}

/** Returns the rest of a `(func …)` that runs `cfg`, after its parameters, results and locals. */
export function emitWebAssembly<Block>(
  cfg: Cfg<Block>,
  source: WebAssemblySource<Block>,
  options?: StructureOptions,
): string {
  function emitList(body: Statement<Block>[]): Lines {
    return body.flatMap((statement): Lines => {
      switch (statement.kind) {
        case "code": {
          const { block } = statement;
          const hasEdges = cfg.successors(block).length + cfg.handlers(block).length > 0;
          return [...source.emitCode(block), ...(hasEdges ? [] : ["return"])];
        }
        case "branch": {
          const { block, arms } = statement;
          const cases = arms.map((arm) => ({ values: arm.edgeIndices, lines: emitList(arm.body) }));
          if (cfg.successors(block).length > 0)
            return emitSwitch(source.emitEdgeIndex(block), cases);
          const returnCase = { values: [cfg.handlers(block).length], lines: ["return"] };
          return emitBranchTable(source.emitEdgeIndex(block), [...cases, returnCase]);
        }
        case "block":
          return [`block $break${statement.label}`, emitList(statement.body), "end"];
        case "loop": {
          // A WebAssembly loop ends at the end of its body, and its label only restarts it.
          const { label } = statement;
          const lines = [...emitList(statement.body), `br $continue${label}`];
          return [`block $break${label} loop $continue${label}`, lines, "end end"];
        }
        case "break":
        case "continue":
          return [`br $${statement.kind}${statement.label}`];
        case "setState":
          return [`(local.set $state (i32.const ${statement.value}))`];
        case "dispatch": {
          const { arms } = statement;
          const cases = arms.map((arm) => ({ values: [arm.value], lines: emitList(arm.body) }));
          return emitSwitch("(local.get $state)", cases);
        }
      }
    });
  }

  const { body, usesState } = structureControlFlow(cfg, options);
  // Every path has returned by the end, but validation does not know that.
  return formatLines([
    ...(usesState ? ["(local $state i32)"] : []),
    ...emitList(body),
    "unreachable",
  ]);
}

interface SwitchCase {
  values: number[];
  lines: Lines;
}

/** The values of `cases` are together the integers from 0, and the first case has 0. */
function emitSwitch(selector: string, cases: SwitchCase[]): Lines {
  if (cases.length !== 2 || cases[0].values.length > 1) return emitBranchTable(selector, cases);
  const [{ lines: zeroLines }, { lines: otherLines }] = cases;
  return [selector, "if", otherLines, ...(zeroLines.length > 0 ? ["else", zeroLines] : []), "end"];
}

/** Opens a `block` for each case, which starts where that block ends. The last value is the default. */
function emitBranchTable(selector: string, cases: SwitchCase[]): Lines {
  const caseByValue: number[] = [];
  cases.forEach(({ values }, index) => values.forEach((value) => (caseByValue[value] = index)));
  return [
    `block${" block".repeat(cases.length)}`,
    [selector, `br_table ${caseByValue.join(" ")}`],
    ...cases.flatMap(({ lines }, index) => ["end", [...lines, `br ${cases.length - 1 - index}`]]),
    "end",
  ];
}
