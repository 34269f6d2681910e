import { RewriteField } from "../assembly/layout";
import type { GraphHandle } from "./graph";
import { getFieldAddress, persistResult, readArrayField, type Address } from "./runtime";

/** A pass's result. Apart from those of `graph`, blocks have their indices in the old graph. */
export interface Rewrite<Changes> {
  readonly graph: GraphHandle;
  /** The blocks of the new graph, in ascending order; `undefined` if none was removed. */
  readonly keptBlocks: number[] | undefined;
  readonly removedBlocks: number[];
  readonly changes: Changes;
}

/** Ends the operation. The caller has read `changes`, whose format depends on the pass. */
export function readRewrite<Changes>(
  result: Address<"RewriteResult">,
  changes: Changes,
): Rewrite<Changes> {
  const removedBlocks = readArrayField(result, RewriteField.RemovedBlocks);
  const keptBlocks =
    removedBlocks.length > 0 ? readArrayField(result, RewriteField.KeptBlocks) : undefined;
  const graph = persistResult(getFieldAddress<"CsrGraph">(result, RewriteField.Graph));
  return { graph, keptBlocks, removedBlocks, changes };
}
