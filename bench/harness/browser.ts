import { rolldown } from "rolldown";

/** Bundles `input` and its imports into one minified ES module for a browser. */
export async function bundleForBrowser(input: string): Promise<string> {
  const define = {
    "process.env.BLOCKFLOW_QUICK": JSON.stringify(process.env.BLOCKFLOW_QUICK ?? ""),
  };
  const bundler = await rolldown({ input, platform: "browser", transform: { define } });
  const { output } = await bundler.generate({ minify: true });
  await bundler.close();
  return output[0].code;
}
