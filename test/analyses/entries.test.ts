import { expect, test } from "vitest";
import * as blockflow from "../../src/index";
import { Cfg, dominators, loops } from "../../src/index";
import { forRandomGraphs } from "../support/generators/arbitraries";
import { range } from "../support/generators/random";

const LISTINGS = ["preorder", "postorder", "reversePostorder", "breadthFirst", "unreachableBlocks"];

/** Checks random graphs with `entries` against the same graph with an explicit root block. */
function forRandomEntries(check) {
  forRandomGraphs(300, ({ successors, handlers, entry }, random) => {
    const root = successors.length;
    const entries = range(random(4)).map(() => random(root));
    const cfg = Cfg.fromSuccessors(successors, { handlers, entry });
    const rootedCfg = Cfg.fromSuccessors([...successors, entries], { handlers, entry: root });
    check({ cfg, options: { entries }, rootedCfg, root });
  });
}

test.each(LISTINGS)("%s with entries starts from a virtual root", (name) => {
  forRandomEntries(({ cfg, options, rootedCfg, root }) => {
    const expected = blockflow[name](rootedCfg).filter((block) => block !== root);
    expect(blockflow[name](cfg, options)).toEqual(expected);
  });
});

test("dominators with entries hide their virtual root", () => {
  forRandomEntries(({ cfg, options, rootedCfg, root }) => {
    const hideRoot = (block) => (block === root ? undefined : block);
    const runQueries = (tree) =>
      cfg.blocks.map((block) => [
        tree.has(block),
        hideRoot(tree.idom(block)),
        hideRoot(tree.commonDominator(block, 0)),
        tree.dominates(0, block),
        tree.children(block),
        tree.frontier(block),
      ]);
    const [tree, expected] = [dominators(cfg, options), dominators(rootedCfg)];
    expect(runQueries(tree)).toEqual(runQueries(expected));
    expect(tree.order()).toEqual(expected.order().slice(1));
  });
});

test("loops with entries count each entry as an edge from outside", () => {
  forRandomEntries(({ cfg, options, rootedCfg }) => {
    expect(loops(cfg, options).toJSON()).toEqual(loops(rootedCfg).toJSON());
  });
  expect(loops(Cfg.fromSuccessors([[1], [0]]), { entries: [1, 0] }).all[0].entries).toEqual([1, 0]);
});

test.each([...LISTINGS, "dominators", "loops"])("%s validates entries", (name) => {
  const cfg = Cfg.fromSuccessors([[1], []]);
  expect(() => blockflow[name](cfg, { entries: [2] })).toThrow(
    new RangeError("entries[0] must be an integer from 0 to 1, got 2."),
  );
  expect(() => blockflow[name](cfg, [1])).toThrow(
    new TypeError("options must be an object, got an array of length 1."),
  );
});

test("an analysis can be the callback of map", () => {
  const cfgs = [Cfg.fromSuccessors([[]]), Cfg.fromSuccessors([[1], []])];
  expect(cfgs.map(blockflow.postorder)).toEqual([[0], [1, 0]]);
});
