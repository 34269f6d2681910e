import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, inject, onTestFinished } from "vitest";
import { launchChromium, serveDirectory } from "./browser.js";
import { getToolPath, repositoryRoot, runProgram } from "./run.js";

export const PLAYGROUND_DIRECTORY = join(repositoryRoot, "examples/playground");
export const PICTURE_NAMES = ["guard-chain", "random-jumps", "re2c-scanner", "oniguruma-parser"];
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export function readPictureSample(name: string) {
  return readFileSync(join(repositoryRoot, `samples/pictures/${name}.json`), "utf8");
}

/** Builds the playground for this test file, and returns a function that opens it in a new profile. */
export function setUpPlayground() {
  const outputDirectory = join(mkdtempSync(join(inject("tempDirectory"), "playground-")), "dist");
  let browser: Browser;
  beforeAll(async () => {
    runProgram(PLAYGROUND_DIRECTORY, getToolPath("vite"), "build", "--outDir", outputDirectory);
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async function openPlayground(options: BrowserContextOptions = {}, fragment = "") {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const uncaughtErrors: Error[] = [];
    page.on("pageerror", (error) => uncaughtErrors.push(error));
    await page.goto((await serveDirectory(outputDirectory, {}, "/any/directory/")) + fragment);
    onTestFinished(async () => {
      await page.close();
      expect(uncaughtErrors).toEqual([]);
    });
    const playground = new PlaygroundPage(page);
    await playground.waitForLayout();
    return playground;
  };
}

export class PlaygroundPage {
  constructor(readonly page: Page) {}

  /** The sorted names of the blocks or edges that match `selector`. */
  expectNames(selector: string) {
    const titles = this.page.locator(`${selector} > title`);
    return expect.poll(async () => (await titles.allTextContents()).sort());
  }

  expectKilledEdges() {
    return this.expectNames("#graph [data-state=killed]");
  }

  expectText(selector: string) {
    return expect.poll(() => this.page.innerText(selector));
  }

  /** The block or edge called `name` in the control-flow pane. */
  getElement(name: string) {
    return this.page.locator(`#graph [aria-label=${JSON.stringify(name)}]`);
  }

  async waitForLayout() {
    await this.page.waitForSelector("#graph[data-status=idle]");
  }

  /** Replaces the text, and waits until it is read and any picture of it is drawn. */
  async setSource(source: string) {
    await this.page.fill("#source", source);
    await this.page.locator("#source").blur();
    await this.waitForLayout();
  }

  /** The page coordinates of a point that is `fraction` of the way along an edge. */
  async getEdgePoint(name: string, fraction = 0.5, parallelIndex = 0) {
    const curve = this.getElement(name).nth(parallelIndex).locator(".curve");
    return curve.evaluate((path: SVGPathElement, fraction) => {
      const point = path.getPointAtLength(path.getTotalLength() * fraction);
      const { x, y } = point.matrixTransform(path.getScreenCTM()!);
      return [x, y] as const;
    }, fraction);
  }

  async clickEdge(name: string, parallelIndex = 0) {
    await this.waitForLayout();
    await this.page.mouse.click(...(await this.getEdgePoint(name, 0.5, parallelIndex)));
  }

  /** The zoom factor and the translation of the control-flow picture. */
  getTransform() {
    return this.page.locator("#graph svg > g").evaluate((root: SVGGElement) => {
      const { a: scale, e: x, f: y } = root.getCTM()!;
      return { scale, x, y };
    });
  }

  /** The number of elements that match `selector` and are not entirely inside the graph's pane. */
  countOutsidePane(selector: string) {
    return this.page.locator("#graph svg").evaluate((svg, selector) => {
      const pane = svg.getBoundingClientRect();
      return [...svg.querySelectorAll(selector)].filter((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return left < pane.left || top < pane.top || right > pane.right || bottom > pane.bottom;
      }).length;
    }, selector);
  }

  /** Makes later layouts never finish, fail in Graphviz, or run normally again. */
  async setLayoutMode(mode: "hang" | "fail" | "normal") {
    await this.page.evaluate((mode) => {
      const prototype: Worker & { original?: Worker["postMessage"] } = Worker.prototype;
      const original = (prototype.original ??= prototype.postMessage);
      prototype.postMessage = function (dot) {
        if (mode !== "hang") original.call(this, mode === "fail" ? "not DOT" : dot);
      };
    }, mode);
  }
}
