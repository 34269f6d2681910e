declare const addressKind: unique symbol;

/**
 * The byte address of an array or a record in Wasm memory. `Kind` is the name of its class in
 * assembly/. An address is valid until the next operation begins, and never leaves bindings/.
 */
export type Address<Kind extends string = string> = number & { readonly [addressKind]: Kind };

/** What a kernel takes and returns for `null`. */
export type NullAddress = 0;
export const NULL_ADDRESS: NullAddress = 0;

/** What a kernel takes and returns for a `bool`. */
export type Flag = 0 | 1;

/** Addresses above 2 GiB are negative in JavaScript, and unsigned again in Wasm. */
export function toAddress<Kind extends string>(wordIndex: number): Address<Kind> {
  return (wordIndex << 2) as Address<Kind>;
}

export function toWordIndex(address: Address): number {
  return address >>> 2;
}
