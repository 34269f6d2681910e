import { EdgeKindCode } from "../../bindings";
import { createTypeError } from "../validation/errors";

/** A handler edge is an exception edge. Every analysis follows both kinds. */
export type EdgeKind = "successor" | "handler";

/** A graph's edges of each kind. */
export interface Adjacency<Block> {
  successors(block: Block): Block[];
  handlers(block: Block): Block[];
}

/** Throws if the parameter `kind` is neither. @internal */
export function encodeEdgeKind(kind: EdgeKind): EdgeKindCode {
  if (kind === "successor") return EdgeKindCode.Successor;
  if (kind === "handler") return EdgeKindCode.Handler;
  throw createTypeError("kind", '"successor" or "handler"', kind);
}

/** @internal */
export function decodeEdgeKind(code: EdgeKindCode): EdgeKind {
  return code === EdgeKindCode.Handler ? "handler" : "successor";
}
