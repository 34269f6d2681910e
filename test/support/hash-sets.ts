function hashPair(block: number, variable: number): number {
  const mixed = Math.imul(block + 1, 0x9e3779b1) ^ Math.imul(variable + 1, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
}

/** The order-independent hash of each block's set, as samples/corpus/README.md defines it. */
export function hashSets(setByBlock: Iterable<number>[]): number {
  let hash = 0;
  setByBlock.forEach((variables, block) => {
    for (const variable of variables) hash = (hash + hashPair(block, variable)) >>> 0;
  });
  return hash;
}
