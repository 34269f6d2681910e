/** The titles of the graphs from `opt` that are not control-flow graphs. */
const NON_CFG_TITLES: [kind: string, title: RegExp][] = [
  ["dominator tree", /^Dominator tree\b/],
  ["post-dominator tree", /^Post dominator tree\b/],
  ["call graph", /^Call graph\b/],
  ["region graph", /^Region Graph\b/],
  ["data dependence graph", /^DDG for '/],
];

/** Returns what kind of graph LLVM gives the title `title`, unless it is a control-flow graph. */
export function findNonCfgKind(title: string): string | undefined {
  return NON_CFG_TITLES.find(([, pattern]) => pattern.test(title))?.[0];
}

/** `findNonCfgKind` for the file that starts with `prefix`. */
export function detectNonCfgFile(prefix: string): string | undefined {
  // Clang's call graph has no title.
  if (/^\s*digraph unnamed \{\s*Node0x\w+ \[.*"\{\\< root \\>\}"/.test(prefix)) return "call graph";
  if (/^\s*digraph RegionInferenceContext \{/.test(prefix)) return "region constraint graph";
  return findNonCfgKind(/^\s*digraph "(.*)/.exec(prefix)?.[1] ?? "");
}
