export * as alg from "./graphlib/alg";
export type { Graph } from "./graphlib/adapter";
