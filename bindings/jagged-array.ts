import { JaggedField } from "../assembly/layout";
import { copyElements, getElement, readArrayField } from "./runtime";
import type { Address, RecordHandle } from "./runtime";

/** List `i` is `items` from `starts[i]` up to `starts[i + 1]`. */
export interface JaggedLists {
  readonly starts: number[];
  readonly items: number[];
}

export function readJaggedLists(record: Address): JaggedLists {
  return {
    starts: readArrayField(record, JaggedField.Starts),
    items: readArrayField(record, JaggedField.Items),
  };
}

export function getSublistLength(handle: RecordHandle, list: number): number {
  const start = getElement(handle, JaggedField.Starts, list);
  return getElement(handle, JaggedField.Starts, list + 1) - start;
}

export function copySublist(handle: RecordHandle, list: number): number[] {
  const start = getElement(handle, JaggedField.Starts, list);
  const end = getElement(handle, JaggedField.Starts, list + 1);
  return copyElements(handle, JaggedField.Items, start, end);
}
