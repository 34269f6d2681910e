// Graphs at the limit of 500 blocks and 1,500 edges, in shapes that are slow to lay out.

import { range, createSeededRandom } from "./random.js";

const BLOCK_COUNT = 500;
const EDGE_COUNT = 1500;
const LAST = BLOCK_COUNT - 1;

type Random = (bound: number) => number;
/** Returns a block's successors. Those that are not blocks are removed. */
type Shape = (block: number, random: Random) => number[];

/** Layers of `width` blocks. Each block's random edges go down by one of `distances` layers. */
function createLayers(width: number, distances = [1, 1]): Shape {
  return (block, random) => {
    if (block === 0) return range(width).map((index) => index + 1);
    const layerStart = block - ((block - 1) % width);
    const targets = distances.map((distance) => layerStart + distance * width + random(width));
    return [block + width, ...targets];
  };
}

const SHAPES: Record<string, Shape> = {
  "guard chain with two exits": (block) => (block < LAST - 1 ? [block + 1, LAST - 1, LAST] : []),
  "random jumps": (block, random) => [block + 1, random(BLOCK_COUNT), random(BLOCK_COUNT)],
  "random forward jumps": (block, random) =>
    [1, 1 + random(200), 1 + random(200)].map((n) => block + n),
  "short jumps": (block, random) => [block + 1, block + random(9) - 4, block + random(9) - 4],
  "medium jumps": (block, random) => [block + 1, block + random(41) - 20, block + random(41) - 20],
  "random graph": (_, random) => range(3).map(() => random(BLOCK_COUNT)),
  band: (block) => [block + 1, block + 2, block + 3],
  "two-way chain": (block) => [block + 1, block - 1, block],
  "deep nest": (block) => [block + 1, LAST - block, block],
  "wide switch": (block) => (block === 0 ? range(BLOCK_COUNT).slice(1) : [LAST, LAST]),
  interpreter: (block) => (block === 0 ? range(BLOCK_COUNT).slice(1) : [0, LAST]),
  "fall-through switch": (block) => (block === 0 ? range(BLOCK_COUNT).slice(1) : [block + 1, LAST]),
  "resumable switch": (block) =>
    block === 0 ? range(BLOCK_COUNT).slice(1) : [block + 1, block - 1],
  "switch of self loops": (block) => (block === 0 ? range(BLOCK_COUNT).slice(1) : [block, LAST]),
  "parallel edges": (block) => (block === 0 ? Array(EDGE_COUNT).fill(1) : []),
  "parallel self loops": (block) => (block === 0 ? Array(EDGE_COUNT).fill(0) : []),
  "tripled chain": (block) => [block + 1, block + 1, block + 1],
  clique: (block) => (block < 38 ? range(39) : []),
  "complete bipartite": (block) =>
    block === 0 ? range(39).slice(1) : block < 39 ? range(38).map((n) => n + 39) : [],
  grid: (block) => [block + 1, block + 22, block + 23],
  "tree with cross edges": (block, random) => [
    2 * block + 1,
    2 * block + 2,
    random(BLOCK_COUNT),
    random(BLOCK_COUNT),
  ],
  "tree with back edges": (block) => [2 * block + 1, 2 * block + 2, (block - 1) >> 1, 0],
  "layers of 10": createLayers(10),
  "layers of 40": createLayers(40),
  "layers of 125": createLayers(125),
  "layers of 250": createLayers(250, [1, 1, 1, 1]),
  "layers of 5 with skips": createLayers(5, [3, 3]),
  "layers of 40 with skips": createLayers(40, [3, 3]),
  "layers of 100 with skips": createLayers(100, [3, 3, 3, 3, 3]),
  "layers of 20 with back edges": createLayers(20, [1, -3]),
  "layers of 100 with back edges": createLayers(100, [1, -1, -2]),
  "band with skips": (block) => [block + 1, block + 3, block + 3],
  "band with back edges": (block) => [block + 1, block + 3, block - 3],
  "band with short back edges": (block) => [block + 1, block + 2, block - 2],
  "one long cycle": (block) => [(block + 1) % BLOCK_COUNT],
  "sequence of nests": (block) => [block + 1, block % 40 < 20 ? -1 : block - 2 * (block % 20) - 1],
};

export interface LayoutGraph {
  name: string;
  successors: number[][];
}

/** One graph of each shape. */
export function createLayoutGraphs(seed = 1): LayoutGraph[] {
  return Object.entries(SHAPES).map(([name, shape]) => {
    const random = createSeededRandom(seed);
    let remainingEdgeCount = EDGE_COUNT;
    const successors = range(BLOCK_COUNT).map((block) => {
      const targets = shape(block, random).filter((target) => target >= 0 && target <= LAST);
      targets.length = Math.min(targets.length, remainingEdgeCount);
      remainingEdgeCount -= targets.length;
      return targets;
    });
    return { name, successors };
  });
}

/** Adds up to 20 instructions to each block, and a label to each edge. */
export function addBlockTexts<Graph extends LayoutGraph>(graph: Graph) {
  const random = createSeededRandom(1);
  const createInstruction = (index: number) => `%v${index} = call i32 @${"f".repeat(random(70))}()`;
  return {
    ...graph,
    blockTexts: graph.successors.map(() =>
      range(1 + random(20))
        .map(createInstruction)
        .join("\n"),
    ),
    edgeLabels: graph.successors.map((targets) => targets.map((_, index) => `case ${index}`)),
  };
}
