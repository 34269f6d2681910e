import { createServer } from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { PLAYGROUND_DIRECTORY, setUpPlayground } from "./support/playground.js";

const openPlayground = setUpPlayground();

describe("analyses", () => {
  test("a loop with two entries is dead when both are killed, and undo restores it", async () => {
    const playground = await openPlayground();
    await playground.clickEdge("read → string");
    await playground.expectNames(".block.dead").toEqual([]);
    await playground.clickEdge("read → resume");
    await playground.expectNames(".block.dead").toEqual(["escape", "resume", "string"]);
    await playground.expectText("#summary").toContain("8 of 11 blocks live");

    await playground.page.click("#undo");
    await playground.expectNames(".block.dead").toEqual([]);
    await playground.expectKilledEdges().toEqual(["read → string"]);
    await playground.page.click("#reset");
    await playground.expectKilledEdges().toEqual([]);
  });

  test("parallel edges are deleted one at a time", async () => {
    const playground = await openPlayground();
    await playground.setSource("[[1, 1], []]");
    await playground.clickEdge("0 → 1", 1);
    await playground.expectKilledEdges().toEqual(["0 → 1"]);
    await playground.expectNames(".block.dead").toEqual([]);
    await playground.clickEdge("0 → 1", 0);
    await playground.expectNames(".block.dead").toEqual(["1"]);
  });

  test("dominators and loops follow the deletions", async () => {
    const playground = await openPlayground();
    const { page } = playground;
    await playground.setSource("digraph { a -> b -> c -> b; a -> c }");
    await page.check("#show-dominators");
    await page.check("#show-loops");
    await playground.expectNames("#tree .edge").toEqual(["a → b", "a → c"]);
    expect(await page.locator(".loop.irreducible").count()).toBe(1);

    await playground.clickEdge("a → c");
    await playground.expectNames("#tree .edge").toEqual(["a → b", "b → c"]);
    expect(await page.locator(".loop.irreducible").count()).toBe(0);
    expect(await page.locator(".loop.natural").count()).toBe(1);
    await playground.getElement("b").hover();
    await playground.expectNames("#graph .dominator").toEqual(["a", "b"]);
  });

  test("handler edges can be deleted", async () => {
    const playground = await openPlayground();
    await playground.page.selectOption("#sample", "Exception handlers (JSON)");
    await playground.clickEdge("2 → 4");
    await playground.clickEdge("3 → 4");
    await playground.expectNames(".block.dead").toEqual(["4", "5", "6"]);
  });
});

describe("input", () => {
  test("a dropped file with a byte-order mark is drawn", async () => {
    const playground = await openPlayground();
    const dataTransfer = await playground.page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["\uFEFFdigraph {\r\n x -> y\r\n}"], "graph.dot"));
      return transfer;
    });
    await playground.page.dispatchEvent("#graph", "drop", { dataTransfer });
    await playground.expectNames("#graph .block").toEqual(["x", "y"]);
  });

  test.each([
    ["digraph {\n a -> b\n c -> ;\n}", 3],
    ['\n\n{\n  "name": "f",\n  "successors": [[1],\n    [0 1]]\n}', 6],
    ['{"successors": [[1], []],\n "handlers": [[], []]\n "name": "f"}', 3],
    ["[[1],\n [2],\n [3}],\n []]", 3],
    ['{\n  "name": "f",\n  "successors": [\n    [1],\n    [7]\n  ]\n}', 5],
  ])("the error in %j names line %i, and disappears with its cause", async (source, line) => {
    const playground = await openPlayground();
    await playground.setSource(source);
    await playground.expectText("#error").toMatch(new RegExp(`line ${line}\\b`, "i"));
    await playground.setSource("digraph { a }");
    expect(await playground.page.isVisible("#error")).toBe(false);
  });

  test.each([
    [Array(501).fill([]), "501 blocks"],
    [[Array(1501).fill(0)], "1501 edges"],
  ])("a graph past the limit is refused without a layout (%#)", async (successors, size) => {
    const playground = await openPlayground();
    await playground.setLayoutMode("hang");
    await playground.setSource(JSON.stringify(successors));
    await playground.expectText("#error").toContain(size);
  });
});

describe("text", () => {
  test("instructions and edge labels are shown, unless they are switched off", async () => {
    const playground = await openPlayground();
    const { page } = playground;
    await page.selectOption("#sample", "Two C functions (LLVM IR)");
    const expectGraphText = () => expect.poll(() => page.textContent("#graph svg"));
    await expectGraphText().toMatch(/ true .*br i1 %/s);
    await page.uncheck("#show-instructions");
    await expectGraphText().not.toMatch(/ true |br i1 %/);
  });

  test("names, instructions and labels stay text", async () => {
    const playground = await openPlayground();
    const markup = "<img src=x>&amp;";
    const texts = {
      blockNames: [markup, "b"],
      blockTexts: [markup, ""],
      edgeLabels: [[markup], []],
    };
    await playground.setSource(JSON.stringify({ successors: [[1], []], ...texts }));
    const lines = await playground.page.locator("#graph text").allTextContents();
    expect(lines.filter((line) => line.trim() === markup)).toHaveLength(3);
    await playground.clickEdge(`${markup} → b`);
    await playground.expectText("#calls").toContain(`killEdge("${markup}", "b")`);
    expect(await playground.page.locator("img").count()).toBe(0);
  });

  test("a block with an empty name is drawn", async () => {
    const playground = await openPlayground();
    await playground.setSource('digraph { "" -> b }');
    await playground.expectNames("#graph .block").toEqual(["", "b"]);
  });

  test("wide characters fit their boxes", async () => {
    const playground = await openPlayground();
    const blockNames = [
      "制御フローグラフの入口ブロック",
      "😀".repeat(12),
      "W".repeat(60),
      "한국어ＡＢＣ",
    ];
    const blockTexts = ["", "", "値を返す".repeat(30), ""];
    await playground.setSource(
      JSON.stringify({ successors: [[1], [2], [3], []], blockNames, blockTexts }),
    );
    const margins = await playground.page.locator("#graph .block text").evaluateAll((texts) =>
      texts.map((text) => {
        const box = text.closest(".block")!.querySelector(".box")!.getBoundingClientRect();
        const { left, right } = text.getBoundingClientRect();
        return Math.min(left - box.left, box.right - right);
      }),
    );
    expect(margins).toHaveLength(5);
    expect(Math.min(...margins)).toBeGreaterThan(0);
  });

  test.each(["light", "dark"] as const)(
    "a dead block's name has a contrast of 4.5 in %s mode",
    async (colorScheme) => {
      const playground = await openPlayground({ colorScheme });
      await playground.clickEdge("entry → trace");
      const [foreground, background] = await playground
        .getElement("trace")
        .evaluate((block) =>
          ["text", ".box"].map((selector) => getComputedStyle(block.querySelector(selector)!).fill),
        );
      // WCAG's relative luminance, plus its offset of 0.05.
      const getLuminance = (color: string) =>
        color
          .match(/\d+/g)!
          .map((channel) => ((Number(channel) / 255 + 0.055) / 1.055) ** 2.4)
          .reduce((sum, channel, index) => sum + channel * [0.2126, 0.7152, 0.0722][index], 0.05);
      const ratio = getLuminance(foreground) / getLuminance(background);
      expect(Math.max(ratio, 1 / ratio)).toBeGreaterThanOrEqual(4.5);
      const opacity = await playground
        .getElement("trace")
        .evaluate((block) => getComputedStyle(block).opacity);
      expect(opacity).toBe("1");
    },
  );
});

test("the development server shows the same page", async () => {
  const playground = await openPlayground();
  const server = await createServer({ root: PLAYGROUND_DIRECTORY, server: { host: "127.0.0.1" } });
  onTestFinished(() => server.close());
  await server.listen();
  await playground.page.goto(server.resolvedUrls!.local[0]);
  await playground.expectNames("#graph .block").toHaveLength(11);
});
