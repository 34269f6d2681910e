import { type Cfg, reachability } from "../index.js";

/** Every edge from one block to another, by index: of one kind, or else of both. */
export type Kill = readonly [from: number, to: number, kind?: "successor" | "handler"];

/** Returns a predicate that is true for the edges that `kills` lists. */
export function createEdgeMatcher(kills: readonly Kill[]): (...edge: Required<Kill>) => boolean {
  const keys = new Set(kills.map(([from, to, kind = "both"]) => `${from} ${to} ${kind}`));
  return (from, to, kind) => keys.has(`${from} ${to} both`) || keys.has(`${from} ${to} ${kind}`);
}

/** Returns the reachability of `cfg` after `kills`. Throws `RangeError` if one matches no edge. */
export function applyEdgeDeletions(
  cfg: Cfg<number>,
  kills: readonly Kill[],
): ReturnType<typeof reachability<number>> {
  const live = reachability(cfg);
  const isDeleted = createEdgeMatcher(kills);
  const deletedEdgeKeys = new Set<string>();
  for (const from of new Set(kills.map(([from]) => from))) {
    for (const kind of ["successor", "handler"] as const) {
      for (const to of kind === "handler" ? cfg.handlers(from) : cfg.successors(from)) {
        if (!isDeleted(from, to, kind)) continue;
        live.killEdge(from, to, kind);
        deletedEdgeKeys.add(`${from} ${to} edge`).add(`${from} ${to} ${kind}`);
      }
    }
  }
  for (const [from, to, kind = "edge"] of kills) {
    if (deletedEdgeKeys.has(`${from} ${to} ${kind}`)) continue;
    throw new RangeError(`Block ${from} has no ${kind} that leads to block ${to}.`);
  }
  return live;
}
