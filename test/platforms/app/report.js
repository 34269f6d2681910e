import { Cfg, dominators, loops, reachability } from "blockflow";
import toposort from "blockflow/compat/toposort";
import { readDot, readJson, toCfg } from "blockflow/formats";

/** Uses the core, a reader and a drop-in, and returns the results, or the error, as JSON. */
export function createReport() {
  try {
    // A loop of 1 and 2 that can be entered at either.
    const cfg = Cfg.fromSuccessors([[1, 2], [2], [1, 3], []]);
    const live = reachability(cfg);
    const [parsed] = readDot("digraph { a -> b -> c; a -> c }");
    return JSON.stringify({
      idom: dominators(cfg).idom(3),
      isReducible: loops(cfg).isReducible,
      deadBlocks: [live.killEdge(0, 1), live.killEdge(0, 2).sort()],
      parsedIdom: dominators(toCfg(parsed)).idom("c"),
      parsedJson: toCfg(readJson("[[1], []]")[0]).edgeCount,
      order: toposort([
        ["b", "c"],
        ["a", "b"],
      ]),
    });
  } catch (error) {
    return JSON.stringify({ error: error.message });
  }
}
