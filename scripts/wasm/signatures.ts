import type { FunctionPrototype, Program, Type } from "assemblyscript";

/**
 * The TypeScript declaration of a compiled program's exported functions. A parameter or result of
 * an unmanaged class becomes an address that is branded with the name of that class.
 */
export function formatSignatures(program: Program): string {
  const entryFile = program.filesByName.get("assembly/index")!;
  const methods = [...entryFile.exports!].map(([name, element]) => {
    const [instance] = (element as FunctionPrototype).instances!.values();
    const { parameterTypes, returnType } = instance.signature;
    const parameters = parameterTypes.map(
      (type, index) => `${instance.getParameterName(index)}: ${formatType(type)}`,
    );
    return `  ${name}(${parameters.join(", ")}): ${formatType(returnType)};`;
  });
  return `// Generated from assembly/index.ts by scripts/build-wasm.ts.

import type { Address, Flag, NullAddress } from "../bindings/runtime/address";

export interface Kernels {
  readonly memory: WebAssembly.Memory;
${methods.join("\n")}
}
`;
}

function formatType(type: Type): string {
  const className = type.getClass()?.prototype.name;
  if (className !== undefined) {
    return `Address<"${className}">${type.isNullableReference ? " | NullAddress" : ""}`;
  }
  if (type.isBooleanValue) return "Flag";
  return type.toString() === "void" ? "void" : "number";
}
