import { Cfg } from "blockflow";
// eslint-disable-next-line @typescript-eslint/no-require-imports -- `require` is what is tested.
import toposort = require("blockflow/compat/toposort");

export const required = Cfg.fromSuccessors([[1], []]);
export const order: string[] = toposort([["a", "b"]]);
