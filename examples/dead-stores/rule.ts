import { computeLiveness, type Cfg } from "blockflow";
import type { Rule, Scope } from "eslint";
import { BlockBuilder, type Access, type Block } from "./blocks";
import { collectLocalReferences } from "./references";

/** An assignment under traversal. ESLint visits its target first, but it is written last. */
interface OpenAssignment {
  targetEnd: number;
  writes: Access[];
  /** The reads in a destructuring pattern, which may follow its writes: `[a, b = a] = c`. */
  patternReads: Access[];
}

const ASSIGNMENT = ":matches(VariableDeclarator[init], AssignmentExpression, UpdateExpression)";
const PROTECTED_REGION = ":matches(TryStatement > .block, TryStatement[finalizer] > .handler)";

function collectUses({ accesses }: Block): Set<Scope.Variable> {
  const uses = new Set<Scope.Variable>();
  for (const { kind, variable } of accesses.toReversed()) {
    if (kind === "read") uses.add(variable);
    else uses.delete(variable);
  }
  return uses;
}

function collectDefs({ accesses }: Block): Scope.Variable[] {
  return accesses.filter(({ kind }) => kind === "write").map(({ variable }) => variable);
}

/** The writes that no path reads. One in a `finally` is in several blocks, and must be dead in all. */
function findDeadStores(cfg: Cfg<Block>): Set<Access> {
  const liveness = computeLiveness(cfg, { uses: collectUses, defs: collectDefs });
  const writes = cfg.blocks.flatMap(({ accesses }) =>
    accesses.filter(({ kind }) => kind === "write"),
  );
  const deadStores = new Set(writes);
  for (const block of cfg.blocks) {
    const live = new Set(liveness.getLiveOut(block));
    for (const access of block.accesses.toReversed()) {
      const { kind, variable } = access;
      if (kind === "read") live.add(variable);
      else if (live.delete(variable)) deadStores.delete(access);
      else if (block.handlers.some((handler) => liveness.isLiveIn(handler, variable))) {
        deadStores.delete(access);
      }
    }
  }
  return deadStores;
}

function getTargetEnd(node: Rule.Node): number {
  if (node.type === "VariableDeclarator") return node.id.range![1];
  return (node.type === "AssignmentExpression" ? node.left : node).range![1];
}

/** Reports each assignment to a local variable whose value is never read. */
export const noDeadStores: Rule.RuleModule = {
  meta: {
    type: "suggestion",
    schema: [],
    messages: { deadStore: "The value assigned to {{name}} is never read." },
  },

  create(context) {
    const references = collectLocalReferences(context.sourceCode);
    // The enclosing functions of the current node, innermost first.
    const functions: { builder: BlockBuilder; assignments: OpenAssignment[] }[] = [];

    return {
      onCodePathStart: () =>
        void functions.unshift({ builder: new BlockBuilder(), assignments: [] }),
      onCodePathSegmentStart: (segment) => functions[0].builder.startSegment(segment),
      onCodePathSegmentEnd: (segment) => functions[0].builder.endSegment(segment),

      "TryStatement > *"(node: Rule.Node) {
        const { block, handler, finalizer } = node.parent as Rule.Node & { type: "TryStatement" };
        if (node !== block) functions[0].builder.enterHandler();
        if (node === block || (node === handler && finalizer)) {
          functions[0].builder.enterProtectedRegion();
        }
      },
      [`${PROTECTED_REGION}:exit`]: () => functions[0].builder.exitProtectedRegion(),

      [ASSIGNMENT](node: Rule.Node) {
        functions[0].assignments.push({
          targetEnd: getTargetEnd(node),
          writes: [],
          patternReads: [],
        });
      },

      Identifier(node) {
        const reference = references.get(node);
        if (reference === undefined) return;
        const { builder, assignments } = functions[0];
        const read: Access = { kind: "read", variable: reference.resolved!, node };
        const enclosing = assignments.filter(({ targetEnd }) => node.range![0] < targetEnd);
        if (reference.isRead()) builder.addAccess(read);
        if (reference.isWrite()) enclosing.at(-1)?.writes.push({ ...read, kind: "write" });
        else for (const { patternReads } of enclosing) patternReads.push(read);
      },

      [`${ASSIGNMENT}:exit`]() {
        const { builder, assignments } = functions[0];
        const { writes, patternReads } = assignments.pop()!;
        if (writes.length === 0) return;
        for (const access of [...writes, ...patternReads]) builder.addAccess(access);
      },

      onCodePathEnd({ initialSegment }) {
        const cfg = functions.shift()!.builder.buildCfg(initialSegment);
        for (const { node, variable } of findDeadStores(cfg)) {
          context.report({ node, messageId: "deadStore", data: { name: variable.name } });
        }
      },
    };
  },
};
