import { Cfg, reachability } from "../../src/index";

/** A path of `blockCount` blocks, each of which but the last has `degree` edges to the next. */
export function createPathCfg(blockCount: number, degree = 1): Cfg<number> {
  const offsets = new Int32Array(blockCount + 1);
  const targets = new Int32Array((blockCount - 1) * degree);
  for (let block = 1; block < blockCount; block++) {
    offsets[block] = block * degree;
    for (let edge = offsets[block - 1]; edge < offsets[block]; edge++) targets[edge] = block;
  }
  offsets[blockCount] = targets.length;
  return Cfg.fromCsr(offsets, targets);
}

const templateState = reachability(createPathCfg(4000));

/** Allocates `megabytes` of small, unreferenced results. Cloning is the fastest way to do so. */
export function allocateGarbage(megabytes: number): void {
  for (let count = 0; count < megabytes * 22; count++) templateState.clone();
}

/** Allocates until all existing results are evicted from Wasm memory, then overwrites their space. */
export function evictAllSegments(): void {
  // The probe must not share a segment with `templateState`, which each clone reloads.
  allocateGarbage(1);
  // Reads an internal field: otherwise these tests could pass without any eviction.
  const { segment } = createPathCfg(2).graph;
  for (let megabytes = 0; segment.isResident; megabytes++) {
    if (megabytes > 1000) throw new Error("The probe graph was not evicted after 1000 MB.");
    allocateGarbage(1);
  }
  allocateGarbage(1);
}
