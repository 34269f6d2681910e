import { instantiateSync } from "@assemblyscript/loader";
import { compile } from "#binary";
import type { Kernels } from "../../build/kernels";

export type { Kernels };

/** Loads the kernels. They call `grow` with the number of words that their memory must have. */
export function instantiateKernels(grow: (wordCount: number) => void): Kernels {
  try {
    // The raw exports, since the loader's own wrap every call.
    const { exports } = instantiateSync(compile(), { scratch: { grow } }).instance;
    return exports as unknown as Kernels;
  } catch (cause) {
    throw cause instanceof RangeError ? createAddressSpaceError(cause) : createLoadError(cause);
  }
}

/** Engines reserve about 10 GiB of address space for a Wasm memory, however little of it is used. */
function createAddressSpaceError(cause: RangeError): RangeError {
  return new RangeError(
    `blockflow could not reserve address space for its WebAssembly memory (${String(cause)}). ` +
      "Raise the process's virtual memory limit (ulimit -v) above 11 GiB, " +
      "or run Node with --disable-wasm-trap-handler.",
    { cause },
  );
}

function createLoadError(cause: unknown): Error {
  return new Error(
    `blockflow needs WebAssembly, which could not be loaded here (${String(cause)}). ` +
      "Under a content security policy, add 'wasm-unsafe-eval' to script-src. " +
      "In Node, run without --jitless. " +
      'For Cloudflare Workers, bundle with the "workerd" export condition.',
    { cause },
  );
}
