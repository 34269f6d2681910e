import { describe, expect, test } from "vitest";
import { heap } from "../../bindings/runtime/heap";
import * as blockflow from "../../src/index";
import { Cfg, dominators, postDominators, reachability } from "../../src/index";
import { allocateGarbage, evictAllSegments } from "../support/eviction";
import { range } from "../support/generators/random";
import { sortNumbers } from "../support/reference-graph";

type Hook = <Value>(value: Value) => Value;

const SUCCESSORS = [[1, 2], [3], [4, 1], [5], [3], [6], []];
const createEdgeList = () =>
  SUCCESSORS.flatMap((list, from) => list.map((to): [number, number] => [from, to]));
const getSuccessorLists = (cfg: Cfg<number>) => cfg.blocks.map((block) => cfg.successors(block));

function* wrapIterable<Item>(items: Item[], hook: Hook) {
  for (const item of items) yield hook(item);
}

/** An array that calls `hook` on every read, as a reactive framework's proxy does. */
function createArrayProxy<Item>(items: Item[], hook: Hook) {
  return new Proxy(items, { get: (target, key) => hook(Reflect.get(target, key)) });
}

const sortLists = (lists: number[][]) =>
  lists.toSorted((a, b) => a[0] - b[0] || a.length - b.length);

/** The successor lists of blocks 0, 1, 3, 5 and 6, which remain when block 0 is folded to 1. */
const FOLDED_SUCCESSORS = [[1], [3], [5], [6], []];
const IDOMS = [-1, 0, 0, 0, 2, 3, 5];

interface ReentrantCall {
  name: string;
  call(hook: Hook, cfg: Cfg<number>): unknown;
  expected: unknown;
}

/** Every API call that runs user code before it returns. */
const calls: ReentrantCall[] = [
  {
    name: "fromSuccessors' arrays",
    call: (hook) => {
      const lists = SUCCESSORS.map((list) => createArrayProxy(list, hook));
      return getSuccessorLists(Cfg.fromSuccessors(createArrayProxy(lists, hook)));
    },
    expected: SUCCESSORS,
  },
  {
    name: "fromSuccessors' handlers",
    call: (hook) =>
      Cfg.fromSuccessors(SUCCESSORS, { handlers: createArrayProxy(SUCCESSORS, hook) }).handlers(2),
    expected: SUCCESSORS[2],
  },
  {
    name: "fromEdges' iterator",
    call: (hook) => getSuccessorLists(Cfg.fromEdges(7, wrapIterable(createEdgeList(), hook))),
    expected: SUCCESSORS,
  },
  {
    name: "from's callbacks",
    call: (hook) => {
      const successors = (block: number) => wrapIterable(hook(SUCCESSORS[block]), hook);
      return getSuccessorLists(Cfg.from({ blocks: wrapIterable([0, 6], hook), successors }));
    },
    expected: [0, 6, 1, 2, 3, 4, 5].map((block) => SUCCESSORS[block]),
  },
  {
    name: "getIndex, during construction and queries",
    call: (hook) => {
      const cfg = Cfg.from({
        blocks: range(7),
        getIndex: hook,
        successors: (block) => SUCCESSORS[block],
      });
      const tree = dominators(cfg);
      return [cfg.predecessors(1), tree.commonDominator(4, 6), tree.iteratedFrontier([4, 2])];
    },
    expected: [[0, 2], 0, [1, 3]],
  },
  {
    name: "the iterator of entries",
    call: (hook, cfg) => blockflow.preorder(cfg, { entries: wrapIterable([4, 1], hook) }),
    expected: [4, 3, 5, 6, 1],
  },
  {
    name: "the iterators of roots and avoid",
    call: (hook, cfg) =>
      blockflow.findReachable(cfg, wrapIterable([3], hook), {
        direction: "backward",
        avoid: wrapIterable([1], hook),
      }),
    expected: [3, 4, 2, 0],
  },
  {
    name: "splitCriticalEdges",
    call: (hook, cfg) => {
      let nextBlock = SUCCESSORS.length;
      return getSuccessorLists(blockflow.splitCriticalEdges(cfg, () => hook(nextBlock++)).cfg);
    },
    expected: [[7, 2], [3], [4, 8], [5], [3], [6], [], [1], [1]],
  },
  {
    name: "filterEdges",
    call: (hook, cfg) => getSuccessorLists(cfg.filterEdges((_, to) => hook(to !== 3))),
    expected: SUCCESSORS.map((list) => list.filter((to) => to !== 3)),
  },
  {
    name: "iteratedFrontier's iterator",
    call: (hook, cfg) => dominators(cfg).iteratedFrontier(wrapIterable([4, 2], hook)),
    expected: [1, 3],
  },
  {
    name: "the iterator of exits",
    call: (hook, cfg) => {
      const tree = postDominators(cfg, { exits: wrapIterable([3, 4], hook) });
      return cfg.blocks.filter((block) => tree.has(block)).map((block) => tree.idom(block) ?? -1);
    },
    expected: [-1, 3, -1, -1, -1],
  },
  {
    name: "reachability's callbacks",
    call: (hook, cfg) => {
      const events: number[][] = [];
      const recordEvent = (...blocks: number[]) => void events.push(hook(blocks));
      const live = reachability(cfg, { onDeadBlock: recordEvent, onDeadEdge: recordEvent });
      const deadBlocks = [live.killEdge(0, 2), live.foldBranch(0, 1)].map(sortNumbers);
      return [deadBlocks, sortLists(events), getSuccessorLists(live.toCfg())];
    },
    expected: [[[2, 4], []], [[2], [2, 1], [4], [4, 3]], FOLDED_SUCCESSORS],
  },
  {
    name: "simplifyBranches",
    call: (hook, cfg) => {
      const selectTarget = (block: number) => hook(block === 0 ? 1 : undefined);
      const callbacks = { onDeadBlock: hook, onDeadEdge: hook };
      const result = blockflow.simplifyBranches(cfg, selectTarget, callbacks);
      return [getSuccessorLists(result.cfg), sortLists(result.removedEdges).join(" ")];
    },
    expected: [FOLDED_SUCCESSORS, "2,1 4,3"],
  },
  {
    name: "removeEmptyBlocks",
    call: (hook, cfg) => blockflow.removeEmptyBlocks(cfg, (block) => hook(block === 4)).movedEdges,
    expected: [{ from: 2, kind: "successor", index: 0, to: 3, via: 4 }],
  },
  {
    name: "mergeBlocks",
    call: (hook, cfg) => blockflow.mergeBlocks(cfg, () => hook(true)).chains,
    expected: [[3, 5, 6]],
  },
  {
    name: "stackDepth",
    call: (hook, cfg) =>
      blockflow.stackDepth(cfg, (block) => ({
        get peak() {
          return hook(block);
        },
        deltas: createArrayProxy(new Array(SUCCESSORS[block].length).fill(0), hook),
      })).max,
    expected: 6,
  },
  {
    name: "CfgBatch.from's arrays",
    call: (hook) => {
      const graphs = wrapIterable([SUCCESSORS, createArrayProxy(SUCCESSORS, hook)], hook);
      return [...blockflow.analyzeBatch(blockflow.CfgBatch.from(graphs), ["idom"]).idom];
    },
    expected: [...IDOMS, ...IDOMS],
  },
];

describe.each(calls)("user code in $name", ({ call, expected }) => {
  /** Repeats the call once for each invocation of the hook, running `action` in that invocation. */
  function forEachHookCall(
    action: () => void,
    assertResult: (run: () => unknown, cfg: Cfg<number>) => void,
  ) {
    let hookCallCount = 0;
    call((value) => (hookCallCount++, value), Cfg.fromSuccessors(SUCCESSORS));
    expect(hookCallCount).toBeGreaterThan(0);
    for (let remainingCalls of range(hookCallCount)) {
      const cfg = Cfg.fromSuccessors(SUCCESSORS);
      const hook: Hook = (value) => {
        if (remainingCalls-- === 0) action();
        return value;
      };
      assertResult(() => call(hook, cfg), cfg);
    }
  }

  test("may use the library, and the same call, without changing the result", () => {
    evictAllSegments();
    forEachHookCall(
      () => (allocateGarbage(6), call((value) => value, Cfg.fromSuccessors(SUCCESSORS))),
      (run) => expect(run()).toEqual(expected),
    );
  });

  test("may throw at any point: the error propagates, and later calls succeed", () => {
    const error = new Error("from the user");
    const throwError = () => {
      throw error;
    };
    forEachHookCall(throwError, (run, cfg) => {
      expect(run).toThrow(error);
      expect(call((value) => value, cfg)).toEqual(expected);
    });
    evictAllSegments();
  });
});

test("a deletion is applied even if its callback throws, and later ones are reported", () => {
  const events: number[] = [];
  const live = reachability(Cfg.fromSuccessors([[1, 2], [], []]), {
    onDeadBlock(block) {
      events.push(block);
      if (block === 1) throw new Error("from the user");
    },
  });
  expect(() => live.killEdge(0, 1)).toThrow("from the user");
  expect([live.isReachable(1), live.killEdge(0, 2), events]).toEqual([false, [2], [1, 2]]);
});

test("a getter may make Wasm memory grow while its array is being read", () => {
  // Wasm memory never shrinks, so the getter fills it until it has to grow.
  const initialLength = heap.length;
  const growMemory: Hook = (value) => {
    while (heap.length === initialLength) allocateGarbage(4);
    return value;
  };
  expect(
    getSuccessorLists(
      Cfg.fromSuccessors(SUCCESSORS.with(2, createArrayProxy(SUCCESSORS[2], growMemory))),
    ),
  ).toEqual(SUCCESSORS);
});
