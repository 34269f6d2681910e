import { elements, getSwitch, setEnabled } from "./elements.js";
import type { DeletionSession } from "./model/deletion-session.js";
import type { Block, Edge } from "./model/function-model.js";
import { type StateHistory, SWITCH_NAMES } from "./model/state.js";
import type { Workspace } from "./model/workspace.js";
import { SAMPLES } from "./samples.js";

/** Updates everything on the page except the pictures. */
export function renderControls(history: StateHistory, workspace: Workspace): void {
  const { source, enabledSwitches } = history.state;
  const session = workspace.current?.session;
  const hasDeletions = session !== undefined && session.deletedEdges.length > 0;

  if (elements.source.value !== source) {
    elements.source.value = source;
    elements.source.scrollTo(0, 0);
  }
  elements.sample.selectedIndex = [...SAMPLES.values()].indexOf(source) + 1;
  renderFunctionList(workspace);
  for (const name of SWITCH_NAMES) getSwitch(name).checked = enabledSwitches.includes(name);
  setEnabled(elements.undo, history.canUndo || hasDeletions);
  setEnabled(elements.redo, history.canRedo);
  setEnabled(elements.reset, hasDeletions);
  elements.error.textContent = workspace.error ?? "";
  elements.summary.textContent = session ? formatSummary(session) : "";
  const calls = session?.deletedEdges.map((edge, index) =>
    createCallItem(edge, session.deadBlocksByDeletion[index]),
  );
  elements.calls.replaceChildren(...(calls ?? []));
  elements.calls.scrollTop = elements.calls.scrollHeight;
}

export function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

let listedFunctions: Workspace["graphByName"] | undefined;

function renderFunctionList({ graphByName, functionName = "" }: Workspace): void {
  if (graphByName !== listedFunctions) {
    elements.function.replaceChildren();
    for (const name of graphByName.keys()) elements.function.add(new Option(name, name));
    listedFunctions = graphByName;
  }
  elements.function.value = functionName;
}

function formatSummary({ model, liveCfg, loops }: DeletionSession): string {
  const blocks = `${liveCfg.blockCount} of ${formatCount(model.cfg.blockCount, "block")} live`;
  return `${blocks} · ${formatCount(loops.length, "loop")}`;
}

function createCallItem({ from, to, kind }: Edge, deadBlocks: Block[]): HTMLElement {
  const formatList = (values: string[]): string =>
    values.map((value) => JSON.stringify(value)).join(", ");
  const item = document.createElement("li");
  const result = document.createElement("samp");
  result.textContent = `→ [${formatList(deadBlocks)}]`;
  item.append(
    `live.killEdge(${formatList(kind === "handler" ? [from, to, kind] : [from, to])})`,
    result,
  );
  return item;
}
