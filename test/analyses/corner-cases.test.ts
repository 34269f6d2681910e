import { describe, expect, test } from "vitest";
import {
  Cfg,
  coldBlocks,
  dominators,
  loops,
  preorder,
  removeEmptyBlocks,
  removeUnreachable,
  reversePostorder,
  simplifyBranches,
  stackDepth,
} from "../../src/index";
import { allCornerCases, getCornerCases } from "../support/corner-cases";
import type { CorpusGraph } from "../support/corpus";
import { sortNumbers } from "../support/reference-graph";

const buildCfg = ({ successors, handlers }: CorpusGraph) =>
  Cfg.fromSuccessors(successors, { handlers });

test("each of the 45 corner cases has a kind that this file tests", () => {
  const kinds = ["fold", "order", "reachability", "forwarding", "stack", "cold"];
  expect(allCornerCases.filter(({ kind }) => kinds.includes(kind))).toHaveLength(45);
});

describe("folding", () => {
  test.each(getCornerCases("fold"))("$name", (cornerCase) => {
    const cfg = buildCfg(cornerCase);
    const getTakenSuccessor = (block: number) =>
      cornerCase.folds.find((fold) => fold.block === block)?.target;
    expect({
      dominatorOrder: dominators(cfg).order(),
      reachable: simplifyBranches(cfg, getTakenSuccessor).cfg.blocks,
      reducible: loops(cfg).isReducible,
    }).toEqual(cornerCase.expect);
  });
});

describe("dominator order", () => {
  test.each(getCornerCases("order"))("$name", (cornerCase) => {
    const cfg = buildCfg(cornerCase);
    const tree = dominators(cfg);
    expect({
      idom: cfg.blocks.map((block) => tree.idom(block) ?? null),
      reversePostorder: reversePostorder(cfg),
      dominatorOrder: tree.order(),
    }).toEqual(cornerCase.expect);
  });
});

describe("reachability", () => {
  test.each(getCornerCases("reachability"))("$name", (cornerCase) => {
    const cfg = buildCfg(cornerCase);
    const live = removeUnreachable(cfg).cfg;
    expect({
      reachable: sortNumbers(preorder(cfg)),
      predecessorCount: cfg.blocks.map((block) =>
        live.indexOf(block) < 0 ? 0 : live.predecessors(block).length,
      ),
    }).toEqual(cornerCase.expect);
  });
});

describe("empty blocks", () => {
  test.each(getCornerCases("forwarding"))("$name", (cornerCase) => {
    const before = buildCfg(cornerCase);
    const result = removeEmptyBlocks(before, (block) => cornerCase.empty.includes(block), {
      allowParallelEdges: true,
    });
    const getLists = (kind: "successors" | "handlers") =>
      before.blocks.map((block) =>
        result.cfg.indexOf(block) < 0 ? null : result.cfg[kind](block),
      );
    expect({
      forward: before.blocks.map((block) => result.forward(block)),
      entry: result.cfg.entry,
      successors: getLists("successors"),
      handlers: cornerCase.handlers && getLists("handlers"),
    }).toEqual(cornerCase.expect);
  });
});

describe("stack depth", () => {
  test.each(getCornerCases("stack"))("$name", (cornerCase) => {
    const cfg = buildCfg(cornerCase);
    const computeDepths = () =>
      stackDepth(cfg, (b) => ({
        peak: cornerCase.peak[b],
        trough: cornerCase.trough?.[b],
        deltas: cornerCase.deltas[b],
      }));
    if (cornerCase.expect.error) {
      expect(computeDepths).toThrow(expect.objectContaining({ kind: cornerCase.expect.error }));
    } else {
      const depths = computeDepths();
      const entryDepth = cfg.blocks.map((block) => depths.at(block) ?? null);
      expect({ stackSize: depths.max, entryDepth }).toEqual(cornerCase.expect);
    }
  });
});

describe("cold blocks", () => {
  test.each(getCornerCases("cold"))("$name", (cornerCase) => {
    expect(coldBlocks(buildCfg(cornerCase))).toEqual(cornerCase.expect.cold);
  });
});
