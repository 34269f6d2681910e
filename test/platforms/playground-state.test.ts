import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { type PlaygroundPage, readPictureSample, setUpPlayground } from "./support/playground.js";

const openPlayground = setUpPlayground();
const TWO_FUNCTIONS = "digraph f { a -> b; a -> c; c -> b }\ndigraph g { a -> b; a -> c; c -> b }";

describe("the text, function, deletions and switches", () => {
  const source = ["guard-chain", "re2c-scanner"]
    .map((name) => readPictureSample(name).trim())
    .join("\n");

  async function createState() {
    const playground = await openPlayground({ permissions: ["clipboard-read", "clipboard-write"] });
    await playground.setSource(source);
    await playground.page.selectOption("#function", { index: 1 });
    await playground.page.check("#show-loops");
    await playground.page.uncheck("#show-instructions");
    await playground.waitForLayout();
    await playground.getElement("19 → 63").press("Enter");
    return playground;
  }

  async function assertState(playground: PlaygroundPage) {
    const { page } = playground;
    await playground.expectKilledEdges().toEqual(["19 → 63"]);
    expect(await page.inputValue("#source")).toBe(source);
    expect(await page.inputValue("#function")).toMatch(/^re2c/);
    expect(await page.$$eval("input:checked", (inputs) => inputs.map(({ id }) => id))).toEqual([
      "show-loops",
    ]);
  }

  test("survive a reload, after which the deletions can still be undone", async () => {
    const playground = await createState();
    await playground.page.reload();
    await assertState(playground);
    await playground.page.click("#undo");
    await playground.expectKilledEdges().toEqual([]);
  });

  test("survive Back from another page", async () => {
    const playground = await createState();
    await playground.page.goto("about:blank");
    await playground.page.goBack();
    await assertState(playground);
  });

  test("travel in a link, to a new profile and another server", async () => {
    const { page } = await createState();
    await page.click("#copy-link");
    const link = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    expect(link.search).toBe("");
    await assertState(await openPlayground({}, link.hash));
  });

  test("return by Undo or by Back after a sample is picked", async () => {
    const playground = await createState();
    const { page } = playground;
    await page.selectOption("#sample", { index: 2 });
    await playground.expectNames("#graph .block").toContain("while.cond");
    await page.click("#undo");
    await assertState(playground);

    await page.selectOption("#sample", { index: 3 });
    await page.reload();
    await page.goBack();
    await assertState(playground);
  });
});

test("text that is pasted or typed just before a reload survives it", async () => {
  const { page } = await openPlayground();
  await page.fill("#source", "digraph { x -> y }");
  await page.reload();
  expect(await page.inputValue("#source")).toBe("digraph { x -> y }");
  await page.press("#source", "End");
  await page.keyboard.type("//");
  // Playwright's key presses do not reach the browser's own shortcuts.
  await page.keyboard.press("F5");
  await page.reload();
  expect(await page.inputValue("#source")).toBe("digraph { x -> y }//");
});

test("text that is too long for a link survives a reload, and Copy link says why it fails", async () => {
  const playground = await openPlayground();
  const text = `// ${randomBytes(900_000).toString("base64")}\ndigraph { x -> y }`;
  const dataTransfer = await playground.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "long.dot"));
    return transfer;
  }, text);
  await playground.page.dispatchEvent("#graph", "drop", { dataTransfer });
  await playground.expectNames("#graph .block").toEqual(["x", "y"]);
  await playground.page.click("#copy-link");
  await playground.expectText("#notice").toContain("too long for a link");
  await playground.page.reload();
  await playground.expectNames("#graph .block").toEqual(["x", "y"]);
});

test("a truncated link gives a message", async () => {
  const playground = await openPlayground();
  await playground.setSource(readPictureSample("random-jumps"));
  const copy = await openPlayground({}, new URL(playground.page.url()).hash.slice(0, -40));
  await copy.expectText("#notice").toContain("truncated");
});

test("each function keeps its own deletions", async () => {
  const playground = await openPlayground();
  await playground.setSource(TWO_FUNCTIONS);
  await playground.clickEdge("a → c");
  await playground.page.selectOption("#function", "g");
  await playground.clickEdge("a → b");
  await playground.expectKilledEdges().toEqual(["a → b"]);
  await playground.page.selectOption("#function", "f");
  await playground.expectKilledEdges().toEqual(["a → c"]);
});

test("deletions survive every edit that leaves the graph the same", async () => {
  const playground = await openPlayground();
  await playground.setSource(TWO_FUNCTIONS);
  await playground.clickEdge("a → c");
  for (const [source, expected] of [
    [`// A comment\n${TWO_FUNCTIONS}`, ["a → c"]],
    ["digraph f { a -> ", []],
    ['digraph f { a -> b [label="yes"]; a -> c; c -> b }', ["a → c"]],
    ["digraph f { root=a; c -> b; a -> c; a -> b }", ["a → c"]],
    ["digraph renamed { a -> b; a -> c; c -> b }", ["a → c"]],
    ["digraph f { x -> y; x -> z; z -> y }", ["x → z"]],
  ] as const) {
    await playground.setSource(source);
    await playground.expectKilledEdges().toEqual(expected);
  }
});

test("an edit that changes the graph says so, and Undo and Redo restore either version", async () => {
  const playground = await openPlayground();
  await playground.clickEdge("entry → trace");
  await playground.setSource("digraph scan { entry -> trace }");
  await playground.expectKilledEdges().toEqual([]);
  await playground.expectText("#notice").toContain("1 deletion");
  await playground.page.click("#undo");
  await playground.expectKilledEdges().toEqual(["entry → trace"]);
  await playground.page.click("#redo");
  await playground.expectNames("#graph .block").toEqual(["entry", "trace"]);
});
