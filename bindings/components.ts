import { JaggedField } from "../assembly/layout";
import type { GraphHandle } from "./graph";
import { copySublist, getSublistLength } from "./jagged-array";
import { beginAnalysis, beginQuery, ensureResident, persistResult, readArray } from "./runtime";
import { getArrayLength, getElement, type RecordHandle } from "./runtime";

export type ComponentsHandle = RecordHandle<"Components">;
export type ComponentCyclesHandle = RecordHandle<"ComponentCycles">;

export function computeSccs(graph: GraphHandle): ComponentsHandle {
  return persistResult(beginAnalysis(graph).computeSccs(ensureResident(graph)));
}

/** A shortest cycle through the first member of each component. */
export function computeComponentCycles(
  graph: GraphHandle,
  components: ComponentsHandle,
): ComponentCyclesHandle {
  const kernels = beginAnalysis(graph);
  return persistResult(
    kernels.computeComponentCycles(ensureResident(graph), ensureResident(components)),
  );
}

/** The cycle of the first component that has one. There must be such a component. */
export function findFirstCycle(graph: GraphHandle): number[] {
  const kernels = beginAnalysis(graph);
  const address = ensureResident(graph);
  const cycles = kernels.computeComponentCycles(address, kernels.computeSccs(address));
  return readArray(kernels.findFirstCycle(cycles));
}

/** Empty if `block` is on no cycle. */
export function findShortestCycle(
  graph: GraphHandle,
  components: ComponentsHandle,
  block: number,
): number[] {
  const kernels = beginQuery(graph);
  return readArray(
    kernels.findShortestCycle(ensureResident(graph), ensureResident(components), block),
  );
}

/** The graph of the components. Each one's successors are distinct and descending. */
export function buildCondensation(graph: GraphHandle, components: ComponentsHandle): GraphHandle {
  const kernels = beginAnalysis(graph);
  return persistResult(
    kernels.buildCondensation(ensureResident(graph), ensureResident(components)),
  );
}

export function getComponentCount(components: ComponentsHandle): number {
  return getArrayLength(components, JaggedField.Starts) - 1;
}

export function getComponent(components: ComponentsHandle, block: number): number {
  return getElement(components, JaggedField.ListByItem, block);
}

export function getComponentMembers(components: ComponentsHandle, component: number): number[] {
  return copySublist(components, component);
}

export function hasComponentCycle(cycles: ComponentCyclesHandle, component: number): boolean {
  return getSublistLength(cycles, component) > 0;
}

export function getComponentCycle(cycles: ComponentCyclesHandle, component: number): number[] {
  return copySublist(cycles, component);
}
