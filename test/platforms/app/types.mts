import { Cfg, dominators } from "blockflow";
import { alg } from "blockflow/compat/graphlib";
import toposort from "blockflow/compat/toposort";
import { readDot } from "blockflow/formats";
import { required } from "./required.cjs";

// A graph made through `require` is the same type as one made through `import`.
const cfg: Cfg<number> = required;
export const parent: number | undefined = dominators(cfg).idom(1);
export const order: string[] = toposort([["a", "b"]]);
export const others = [alg.topsort, readDot];

// @ts-expect-error This graph's blocks are numbers.
dominators(cfg).idom("a");
// @ts-expect-error The drop-in is typed, too.
toposort(1);
