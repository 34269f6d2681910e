// The call protocol, for the files in bindings/ only. An operation is:
//
// 1. `beginAnalysis`, `beginQuery` or `beginOperation`, which returns the kernels;
// 2. kernel calls, with `ensureResident(handle)` and `moveToScratch(buffer)` as arguments;
// 3. `read…` to copy the result to plain values, and `persistResult` to return a handle.
//
// No user code and no other operation may run in between.

export { NULL_ADDRESS, type Address } from "./address";
export type { ValueTable } from "./copy-to-array";
export { copyElements, getArrayLength, getElement, getField, type RecordHandle } from "./handle";
export type { Kernels } from "./instance";
export { IntBuffer, moveOptionalToScratch, moveToScratch } from "./int-buffer";
export { getFieldAddress, readArray, readArrayField, readField, readValues } from "./results";
export { beginAnalysis, beginOperation, beginQuery, ensureResident } from "./segment-cache";
export { persistMutableResult, persistResult } from "./segment-cache";
