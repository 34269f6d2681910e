/** A bijection whose bits look independent, for priorities that need no storage. */
export function hashIndex(index: i32): u32 {
  let bits = <u32>(index + 1) * 0x9e3779b1;
  bits = (bits ^ (bits >> 15)) * 0x85ebca6b;
  return bits ^ (bits >> 13);
}
