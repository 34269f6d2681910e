import { describe, expect, test } from "vitest";
import { PHONE, PICTURE_NAMES, readPictureSample, setUpPlayground } from "./support/playground.js";

const openPlayground = setUpPlayground();

async function openPicture(name: string, options = {}) {
  const playground = await openPlayground(options);
  await playground.setSource(readPictureSample(name));
  return playground;
}

test.each(PICTURE_NAMES)("%s starts with every block in view, at phone width too", async (name) => {
  const playground = await openPicture(name);
  const { page } = playground;
  const graph = JSON.parse(readPictureSample(name));
  const successors = graph.successors ?? graph;
  expect(await page.locator("#graph .block").count()).toBe(successors.length);
  expect(await page.locator("#graph .edge").count()).toBe(successors.flat().length);
  expect(await playground.countOutsidePane(".block")).toBe(0);

  await page.setViewportSize(PHONE.viewport);
  await page.check("#show-dominators");
  await expect.poll(() => playground.countOutsidePane(".block")).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
    PHONE.viewport.width,
  );
});

describe("mouse", () => {
  test("the wheel zooms, a drag pans without deleting, and Fit restores the view", async () => {
    const playground = await openPicture("oniguruma-parser");
    const { mouse } = playground.page;
    const fitted = await playground.getTransform();
    const [x, y] = await playground.getEdgePoint("0 → 3");
    await mouse.move(x, y);
    await mouse.wheel(0, -1000);
    await expect
      .poll(async () => (await playground.getTransform()).scale)
      .toBeGreaterThan(3 * fitted.scale);

    const zoomed = await playground.getTransform();
    await mouse.down();
    await mouse.move(x + 100, y + 50, { steps: 3 });
    await mouse.up();
    expect((await playground.getTransform()).x - zoomed.x).toBeCloseTo(100, 0);
    await playground.expectKilledEdges().toEqual([]);
    await playground.page.click("#graph .fit");
    expect(await playground.getTransform()).toEqual(fitted);
  });

  test("clicks along 19 → 63 of the scanner delete that edge and no other", async () => {
    const playground = await openPicture("re2c-scanner");
    for (const fraction of [0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95]) {
      await playground.page.mouse.click(...(await playground.getEdgePoint("19 → 63", fraction)));
      await playground.expectKilledEdges().toEqual(["19 → 63"]);
      // Every second click is on the deleted edge, and must not reach a neighbour.
      await playground.page.mouse.click(...(await playground.getEdgePoint("19 → 63", fraction)));
      await playground.expectKilledEdges().toEqual(["19 → 63"]);
      await playground.page.click("#undo");
    }
  });

  test("a double click deletes one edge, and does not zoom", async () => {
    const playground = await openPicture("re2c-scanner");
    const transform = await playground.getTransform();
    await playground.page.mouse.dblclick(...(await playground.getEdgePoint("19 → 63")));
    await playground.expectKilledEdges().toEqual(["19 → 63"]);
    expect(await playground.getTransform()).toEqual(transform);
  });

  test("a click beside an edge deletes it, and a click far from every edge deletes none", async () => {
    const playground = await openPlayground();
    await playground.setSource("[[1], []]");
    const [x, y] = await playground.getEdgePoint("0 → 1");
    await playground.page.mouse.click(x + 60, y);
    await playground.expectKilledEdges().toEqual([]);
    await playground.page.mouse.click(x + 8, y);
    await playground.expectKilledEdges().toEqual(["0 → 1"]);
  });

  test("a click on a stub shows its target", async () => {
    const playground = await openPicture("guard-chain");
    await playground.getElement("0").press("Enter");
    await playground.page.locator("#graph .stub").first().click();
    expect(await playground.countOutsidePane("[data-name='398']")).toBe(0);
    await playground.expectKilledEdges().toEqual([]);
  });
});

describe("touch", () => {
  test("a pinch zooms and a drag pans", async () => {
    const playground = await openPicture("oniguruma-parser", PHONE);
    const { page } = playground;
    await page.locator("#graph svg").scrollIntoViewIfNeeded();
    const y = (await page.locator("#graph svg").boundingBox())!.y + 150;
    const session = await page.context().newCDPSession(page);
    const dragFingers = async (...frames: number[][]) => {
      for (const [index, positions] of frames.entries()) {
        const touchPoints = positions.map((x, id) => ({ x, y, id }));
        await session.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };

    const fitted = await playground.getTransform();
    await dragFingers([160, 200], [130, 230], [100, 260]);
    const zoomed = await playground.getTransform();
    expect(zoomed.scale / fitted.scale).toBeCloseTo(4, 1);
    await dragFingers([100], [150], [200]);
    expect((await playground.getTransform()).x - zoomed.x).toBeCloseTo(100, 0);
    await playground.expectKilledEdges().toEqual([]);
  });

  test("a tap shows a block's dominators, or deletes an edge", async () => {
    const playground = await openPlayground(PHONE);
    await playground.getElement("digit").tap();
    await playground.expectNames("#graph .dominator").toEqual(["digit", "entry", "number", "read"]);
    await playground
      .expectText("#dominator-list")
      .toBe("digit is dominated by number, read, entry");
    await playground.page.touchscreen.tap(...(await playground.getEdgePoint("number → digit")));
    await playground.expectKilledEdges().toEqual(["number → digit"]);
  });
});

describe("keyboard", () => {
  test("+, - and 0 zoom, and the arrows pan", async () => {
    const playground = await openPicture("oniguruma-parser");
    const fitted = await playground.getTransform();
    const pressKey = async (key: string) => {
      await playground.page.press("#graph svg", key);
      return playground.getTransform();
    };
    const zoomed = await pressKey("+");
    expect(zoomed.scale).toBeGreaterThan(fitted.scale);
    expect((await pressKey("ArrowDown")).y).toBeLessThan(zoomed.y);
    expect((await pressKey("-")).scale).toBeCloseTo(fitted.scale);
    expect(await pressKey("0")).toEqual(fitted);
  });

  test("the arrows follow the edges, and the focus is marked, legible and in view", async () => {
    const playground = await openPicture("guard-chain");
    const { page } = playground;
    await page.press("#graph svg", "Tab");
    for (const [key, name] of [
      ["ArrowDown", "0 → 1"],
      ["ArrowDown", "1"],
      ["Tab", "1 → 2"],
      ["ArrowRight", "1 → 398"],
      ["ArrowDown", "398"],
      ["ArrowLeft", "397"],
    ]) {
      await page.keyboard.press(key);
      await playground.expectNames("#graph :focus").toEqual([name]);
      expect(await playground.countOutsidePane(":focus")).toBe(0);
      const strokeWidth = await page.$eval(
        "#graph :focus path",
        (path) => getComputedStyle(path).strokeWidth,
      );
      expect(strokeWidth).toBe("4px");
    }
    expect((await playground.getTransform()).scale).toBe(1);
    await playground.expectNames("#graph .dominator").toHaveLength(398);
  });

  test("Tab passes through the page in a few steps, each with a visible focus", async () => {
    const { page } = await openPicture("re2c-scanner");
    await page.focus("#sample");
    const stops: string[] = [];
    while (stops.length < 30 && !stops.includes("edge")) {
      await page.keyboard.press("Tab");
      const [name, isMarked] = await page.$eval(":focus", (element) => {
        const path = element.matches("g") && getComputedStyle(element.querySelector("path")!);
        const isMarked = path
          ? path.strokeWidth === "4px"
          : getComputedStyle(element).outlineStyle !== "none";
        return [element.id || element.classList[0], isMarked] as const;
      });
      expect([name, isMarked]).toEqual([name, true]);
      stops.push(name);
    }
    expect(stops.at(-1)).toBe("edge");
    await page.keyboard.press("Tab");
    expect(await page.locator("#graph :focus").count()).toBe(0);
  });

  test("Space deletes an edge without scrolling, and Ctrl+Z undoes it", async () => {
    const playground = await openPlayground({ viewport: { width: 600, height: 900 } });
    const { page } = playground;
    const isScrollPrevented = page.evaluate(
      () =>
        new Promise((resolve) =>
          addEventListener("keydown", (event) => resolve(event.defaultPrevented)),
        ),
    );
    await playground.getElement("entry → trace").press("Space");
    expect(await isScrollPrevented).toBe(true);
    await playground.expectNames("#graph :focus[data-state=killed]").toEqual(["entry → trace"]);
    await page.keyboard.press("Control+z");
    await playground.expectKilledEdges().toEqual([]);
    await page.keyboard.press("Control+Shift+z");
    await playground.expectKilledEdges().toEqual(["entry → trace"]);
  });
});
