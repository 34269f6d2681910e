import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readPictureSample, setUpPlayground } from "./support/playground.js";

const openPlayground = setUpPlayground();

describe("layout status", () => {
  test("a slow layout shows progress, and can be cancelled and started again", async () => {
    const playground = await openPlayground();
    const { page } = playground;
    await playground.setLayoutMode("hang");
    await page.fill("#source", readPictureSample("random-jumps"));
    await page.waitForSelector("#graph progress");
    await page.click("#graph button:text('Cancel')");
    await playground.expectText("#graph .layout-status").toContain("cancelled");
    await expect.poll(() => page.workers()).toEqual([]);

    await playground.setLayoutMode("normal");
    await page.click("#graph button:text('Try again')");
    await playground.waitForLayout();
    expect(await page.locator("#graph .block").count()).toBe(400);
  });

  test("a failed layout gives a message, which the next layout removes", async () => {
    const playground = await openPlayground();
    await playground.setLayoutMode("fail");
    await playground.page.fill("#source", "[[1], []]");
    await playground
      .expectText("#graph .layout-status span")
      .toBe("The layout of this graph failed.");
    await playground.setLayoutMode("normal");
    await playground.setSource("[[1], [2], []]");
    await playground.expectNames("#graph .block").toEqual(["0", "1", "2"]);
    expect(await playground.page.isVisible("#graph .layout-status")).toBe(false);
  });

  test("the dominator tree is marked as stale until its new layout is shown", async () => {
    const playground = await openPlayground();
    const { page } = playground;
    await playground.setSource(readPictureSample("guard-chain"));
    await page.check("#show-dominators");
    await page.waitForSelector("#tree[data-status=idle] .block");
    expect(await page.isVisible("#tree .stale-marker")).toBe(false);
    await playground.setLayoutMode("hang");
    await playground.getElement("2 → 3").press("Enter");
    await page.click("#tree button:text('Cancel')");
    expect(await page.isVisible("#tree .stale-marker")).toBe(true);

    await playground.setLayoutMode("normal");
    await page.click("#tree button:text('Try again')");
    await playground.expectNames("#tree .block").toEqual(["0", "1", "2", "398", "399"]);
    expect(await page.isVisible("#tree .stale-marker")).toBe(false);
  });
});

test("the saved SVG has the whole picture with its marks, and needs no other file", async () => {
  const playground = await openPlayground();
  const { page } = playground;
  await playground.setSource(readPictureSample("oniguruma-parser"));
  await playground.getElement("0 → 3").press("Enter");
  const getKilledStroke = () =>
    page.$eval("[data-state=killed] .curve", (curve) => getComputedStyle(curve).stroke);
  const expectedStroke = await getKilledStroke();
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-svg")]);
  const svg = readFileSync(await download.path(), "utf8");
  expect(svg).not.toMatch(/href|url\(|var\(|<script/);

  await page.route("**/saved.svg", (route) =>
    route.fulfill({ body: svg, contentType: "image/svg+xml" }),
  );
  await page.goto(new URL("saved.svg", page.url()).href);
  expect(await getKilledStroke()).toBe(expectedStroke);
  const blocksInside = await page.$$eval(".block", (blocks) => {
    const { right, bottom } = document.documentElement.getBoundingClientRect();
    const boxes = blocks.map((block) => block.getBoundingClientRect());
    return boxes.filter(
      (box) => box.left >= 0 && box.top >= 0 && box.right <= right && box.bottom <= bottom,
    ).length;
  });
  expect(blocksInside).toBe(465);
});
