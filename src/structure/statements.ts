import type { Statement } from "../../bindings";

export type { BranchArm, DispatchArm, Statement } from "../../bindings";

/** A deep copy of `body` in which `convertBlock` has replaced each block. It does not recurse. */
export function mapBlocks<From, To>(
  body: Statement<From>[],
  convertBlock: (block: From) => To,
): Statement<To>[] {
  const pendingLists: [source: Statement<From>[], copy: Statement<To>[]][] = [];
  const scheduleCopy = (source: Statement<From>[]): Statement<To>[] => {
    const copy: Statement<To>[] = [];
    pendingLists.push([source, copy]);
    return copy;
  };
  const copyStatement = (statement: Statement<From>): Statement<To> => {
    switch (statement.kind) {
      case "code":
        return { kind: "code", block: convertBlock(statement.block) };
      case "branch": {
        const arms = statement.arms.map((arm) => ({
          edgeIndices: [...arm.edgeIndices],
          body: scheduleCopy(arm.body),
        }));
        return { kind: "branch", block: convertBlock(statement.block), arms };
      }
      case "dispatch": {
        const arms = statement.arms.map((arm) => ({ ...arm, body: scheduleCopy(arm.body) }));
        return { kind: "dispatch", arms };
      }
      case "block":
      case "loop":
        return { ...statement, body: scheduleCopy(statement.body) };
      default:
        return { ...statement };
    }
  };

  const root = scheduleCopy(body);
  for (const [source, copy] of pendingLists) {
    for (const statement of source) copy.push(copyStatement(statement));
  }
  return root;
}
