const BRANCH_OPCODE = /(?:^|\s)(br|switch|callbr)\s/;
const CASE_VALUE = /\bi\d+ ?([-\w]+) ?, ?label\b/g;

/**
 * Labels the `edgeCount` edges of the block whose instructions are `blockText`, in the order of the
 * terminator's operands. All labels are empty if the terminator has a different number of edges.
 */
export function computeEdgeLabels(blockText: string, edgeCount: number): string[] {
  const labels = Array<string>(edgeCount).fill("");
  const code = blockText.replace(/"[^"]*"/g, "name").replace(/\s+/g, " ");
  const match = BRANCH_OPCODE.exec(code);
  const opcode = match?.[1];
  if (opcode === "br") return edgeCount === 2 ? ["true", "false"] : labels;
  if (opcode === "callbr") return labels.fill("indirect", 1);
  if (opcode === "switch") {
    const cases = code.slice(code.indexOf("[", match!.index)).matchAll(CASE_VALUE);
    const caseLabels = ["default", ...Array.from(cases, ([, value]) => value)];
    return caseLabels.length === edgeCount ? caseLabels : labels;
  }
  return code.includes(" unwind label") ? labels.fill("unwind", -1) : labels;
}
