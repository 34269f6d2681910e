// Builds what is published, `dist/` and `compat/`, from the sources and `build/release.*`.
import { chmodSync, copyFileSync, rmSync } from "node:fs";
import { bundleEntries, bundleForWorkerd } from "./package/bundle.js";
import { bundleDeclarations } from "./package/declarations.js";
import {
  commandEntries,
  formatEntries,
  libraryEntries,
  replacedPackages,
} from "./package/entries.js";
import {
  writeDropInPackage,
  writeModuleWrapper,
  writeSplitModuleWrapper,
  writeTypeWrappers,
} from "./package/wrappers.js";

for (const directory of ["dist", "compat"]) rmSync(directory, { recursive: true, force: true });

await bundleEntries({ ...libraryEntries, ...formatEntries, ...commandEntries }, "dist");
await bundleForWorkerd({ ...libraryEntries, ...formatEntries }, "dist/workerd");
chmodSync("dist/cli.cjs", 0o755);
// The loader and jsonc-parser are bundled, so their licences must be distributed too.
copyFileSync("node_modules/jsonc-parser/LICENSE.md", "dist/LICENSE.jsonc-parser");
copyFileSync("node_modules/assemblyscript/LICENSE", "dist/LICENSE.assemblyscript");
copyFileSync("node_modules/assemblyscript/NOTICE", "dist/NOTICE.assemblyscript");

for (const directory of ["dist", "dist/workerd"]) {
  for (const name of Object.keys(libraryEntries)) {
    if (name === "formats") writeSplitModuleWrapper(name, Object.keys(formatEntries), directory);
    else writeModuleWrapper(name, directory);
  }
}
await bundleDeclarations(libraryEntries);
for (const name of Object.keys(libraryEntries)) writeTypeWrappers(name);
for (const name of replacedPackages) writeDropInPackage(name);
