import { build, type Plugin } from "rolldown";
import { expect, test } from "vitest";
import {
  createInlineExportGettersPlugin,
  removeTextDecoderPlugin,
} from "../scripts/package/patch-plugins";

/** Bundles one in-memory module with `plugin`. */
function bundleModule(id: string, code: string, plugin: Plugin) {
  const virtualModule = { name: "virtual-module", resolveId: () => id, load: () => code };
  return build({ input: id, plugins: [virtualModule, plugin], write: false });
}

test("the build fails when the loader has no TextDecoder to remove", async () => {
  await expect(
    bundleModule("@assemblyscript/loader", "export const a = 1;", removeTextDecoderPlugin),
  ).rejects.toThrow('Expected "new TextDecoder(" in @assemblyscript/loader, found no match.');
});

test("the build fails when no chunk has an export getter to inline", async () => {
  await expect(
    bundleModule("entry", "export const a = 1;", createInlineExportGettersPlugin()),
  ).rejects.toThrow("in a chunk, found no match.");
});
