// All that src/ knows of Wasm: one typed function for each kernel, which takes and returns block
// indices, plain arrays and opaque handles. No address, segment or record field is exported.

export { BatchColumn, EdgeKind as EdgeKindCode, NONE, UNREACHED } from "../assembly/layout";
export * from "./batch";
export * from "./compat";
export * from "./components";
export * from "./dataflow";
export * from "./dominators";
export * as editable from "./editable";
export type { EditableGraphHandle } from "./editable";
export * from "./graph";
export { CsrSource, SuccessorListSource } from "./graph-sources";
export { createGraph, createGraphFromBuffers } from "./graph-writer";
export * from "./input-checks";
export type { JaggedLists } from "./jagged-array";
export * from "./loops";
export * from "./passes";
export * from "./paths";
export * from "./reachability";
export type { Rewrite } from "./rewrite";
export { IntBuffer } from "./runtime";
export * from "./stack-depth";
export * from "./structure";
export * from "./traversal";
