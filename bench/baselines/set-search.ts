// Breadth-first searches as a bundler would write them, on its own adjacency lists.

export type GetNeighbors<Node> = (node: Node) => Node[];

/** The set is also the queue: its iterator visits the nodes that the loop adds. */
export function findReachableWithSet<Node>(
  root: Node,
  getNeighbors: GetNeighbors<Node>,
): Set<Node> {
  const visited = new Set([root]);
  for (const node of visited) for (const next of getNeighbors(node)) visited.add(next);
  return visited;
}

/** `from` and `to` must differ. The map of parents is also the visited set and the queue. */
export function findShortestPathWithMap<Node>(
  from: Node,
  to: Node,
  getNeighbors: GetNeighbors<Node>,
): Node[] | undefined {
  const parentByNode = new Map([[from, from]]);
  for (const node of parentByNode.keys()) {
    for (const next of getNeighbors(node)) {
      if (next === to) {
        const path = [to];
        for (let step = node; step !== from; step = parentByNode.get(step)!) path.push(step);
        return [from, ...path.reverse()];
      }
      if (!parentByNode.has(next)) parentByNode.set(next, node);
    }
  }
  return undefined;
}
