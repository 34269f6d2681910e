// Compiles the kernels. Each build is wrapped in a module that can stand behind `#binary`, and their
// signatures are written to build/kernels.d.ts. Arguments name the builds; the default is both.

import { readFileSync, writeFileSync } from "node:fs";
import type { Program } from "assemblyscript";
import asc, { type Transform } from "assemblyscript/asc";
import { formatSignatures } from "./wasm/signatures.js";

/** Makes most bytes of Wasm code printable ASCII characters, which need no escape in a string. */
const BYTE_MASK = 0x40;

/** One character for each byte: gzip then finds the repeats that base64 would hide. */
function generateBinaryModule(binary: Buffer): string {
  const text = Buffer.from(binary.map((byte) => byte ^ BYTE_MASK)).toString("latin1");
  return `export function compile() {
  const text = ${JSON.stringify(text)};
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index) ^ ${BYTE_MASK};
  return new WebAssembly.Module(bytes);
}
`;
}

const targets = process.argv.length > 2 ? process.argv.slice(2) : ["release", "debug"];
for (const target of targets) {
  let program: Program | undefined;
  const transform: Partial<Transform> = { afterInitialize: (value) => void (program = value) };
  const { error } = await asc.main(["--target", target], {
    stderr: process.stderr,
    transforms: [transform as Transform],
  });
  if (error) throw error;
  writeFileSync(`build/${target}.js`, generateBinaryModule(readFileSync(`build/${target}.wasm`)));
  writeFileSync("build/kernels.d.ts", formatSignatures(program!));
}
