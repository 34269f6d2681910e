// Synthetic module graphs, in the two forms in which bundlers hold them.
import { createSeededRandom, range } from "../../test/support/generators/random";
import { transposeLists } from "../../test/support/reference-graph";
import type { GetNeighbors } from "../baselines/set-search";

/** The last modules of every graph import only each other, and the first of them reaches all. */
export const LEAF_MODULE_COUNT = 10;
const PACKAGE_SIZE = 50;

export interface ModuleGraph<Module> {
  modules: Module[];
  getImports: GetNeighbors<Module>;
  getImporters: GetNeighbors<Module>;
}

/**
 * Module 0 reaches every module. A module imports a few others of its package, in any direction,
 * and sometimes the first module of a later package or the leaf modules.
 */
export function createImportLists(moduleCount: number): number[][] {
  const random = createSeededRandom(1);
  const firstLeaf = moduleCount - LEAF_MODULE_COUNT;
  const getPackageStart = (index: number): number => index - (index % PACKAGE_SIZE);
  const imports = range(moduleCount).map(() => new Set<number>());

  for (let index = 0; index < firstLeaf; index++) {
    const start = getPackageStart(index);
    const size = Math.min(PACKAGE_SIZE, firstLeaf - start);
    if (index > 0)
      imports[index > start ? start + random(index - start) : random(index)].add(index);
    for (let count = random(7); count > 0; count--) imports[index].add(start + random(size));
    if (random(2) === 0) imports[index].add(getPackageStart(index + random(firstLeaf - index)));
    if (random(10) === 0) imports[index].add(firstLeaf);
    imports[index].delete(index);
  }
  for (let leaf = 1; leaf < LEAF_MODULE_COUNT; leaf++) {
    imports[firstLeaf + ((leaf - 1) >> 1)].add(firstLeaf + leaf);
  }
  return imports.map((targets) => [...targets]);
}

interface LinkedModule {
  imports: LinkedModule[];
  importers: LinkedModule[];
}

/** Modules are objects that refer to each other. */
export function createObjectGraph(importLists: number[][]): ModuleGraph<LinkedModule> {
  const modules = importLists.map((): LinkedModule => ({ imports: [], importers: [] }));
  importLists.forEach((targets, from) => {
    for (const to of targets) {
      modules[from].imports.push(modules[to]);
      modules[to].importers.push(modules[from]);
    }
  });
  return {
    modules,
    getImports: (module) => module.imports,
    getImporters: (module) => module.importers,
  };
}

/** Modules are file paths, with a `Map` for each direction. */
export function createStringGraph(importLists: number[][]): ModuleGraph<string> {
  const modules = importLists.map((_, index) =>
    ["packages", Math.floor(index / PACKAGE_SIZE), "src", `module-${index}.js`].join("/"),
  );
  const createLookup = (lists: number[][]): GetNeighbors<string> => {
    const neighborsByPath = new Map(
      lists.map((list, index) => [modules[index], list.map((other) => modules[other])]),
    );
    return (path) => neighborsByPath.get(path)!;
  };
  return {
    modules,
    getImports: createLookup(importLists),
    getImporters: createLookup(transposeLists(importLists)),
  };
}
