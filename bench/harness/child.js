// The child process of `runInFreshProcess`. Exiting also closes the input of any harness, which ends it.
import { pathToFileURL } from "node:url";

const [file, exportName, argument] = process.argv.slice(2);
const exported = await import(pathToFileURL(file).href);
process.send(await exported[exportName](JSON.parse(argument)), () => process.exit());
