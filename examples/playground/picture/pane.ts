import type { FunctionModel } from "../model/function-model.js";
import { LayoutRunner } from "./layout-runner.js";
import { type PictureCallbacks, PictureInput } from "./picture-input.js";
import { Picture } from "./picture.js";
import { Viewport } from "./viewport.js";

export interface PaneCallbacks extends PictureCallbacks {
  /** `picture` has changed. */
  onPicture(): void;
}

type LayoutStatus = "idle" | "running" | "cancelled" | "failed";

const MESSAGE_BY_STATUS: Record<LayoutStatus, string> = {
  idle: "",
  running: "Computing the layout…",
  cancelled: "The layout was cancelled.",
  failed: "The layout of this graph failed.",
};

/** A picture with its zoom buttons and the status of its layout. */
export class Pane {
  /** `undefined` unless the picture on display is that of the last request. */
  picture: Picture | undefined;
  private readonly svg: SVGSVGElement;
  private readonly viewport: Viewport;
  private readonly layoutRunner = new LayoutRunner();
  private request: { model: FunctionModel; dot: string } | undefined;
  private status: LayoutStatus = "idle";
  private inputListeners = new AbortController();

  /** `section` contains the pane's heading. This adds the contents of `template`. */
  constructor(
    private readonly section: HTMLElement,
    template: HTMLTemplateElement,
    private readonly callbacks: PaneCallbacks,
  ) {
    section.append(template.content.cloneNode(true));
    section.querySelector("header")!.append(this.findElement(".zoom"));
    this.svg = section.querySelector("svg")!;
    this.svg.ariaLabel = section.ariaLabel;
    this.viewport = new Viewport(this.svg);
    this.findElement(".zoom-in").onclick = () => this.viewport.zoomBy(1);
    this.findElement(".zoom-out").onclick = () => this.viewport.zoomBy(-1);
    this.findElement(".fit").onclick = () => this.viewport.fitPicture();
    this.findElement(".layout-status button").onclick = () => {
      if (this.status !== "running") return this.startLayout();
      this.layoutRunner.cancel();
      this.setStatus("cancelled");
    };
  }

  /** Lays out `dot`, the picture of `model`, unless it is the one last requested. */
  draw(model: FunctionModel, dot: string): void {
    if (model === this.request?.model && dot === this.request.dot) return;
    this.request = { model, dot };
    this.startLayout();
  }

  clear(): void {
    this.request = undefined;
    this.layoutRunner.cancel();
    this.showPicture(undefined);
  }

  private startLayout(): void {
    const { model, dot } = this.request!;
    this.picture = undefined;
    this.inputListeners.abort();
    this.setStatus("running");
    this.layoutRunner.start(dot, (svg) => {
      if (svg === undefined) return this.setStatus("failed");
      this.showPicture(new Picture(model, svg));
      this.callbacks.onPicture();
    });
  }

  private showPicture(picture: Picture | undefined): void {
    // The focused element is about to be removed or hidden.
    if (this.findElement(".canvas").contains(document.activeElement)) {
      this.svg.focus({ preventScroll: true });
    }
    this.picture = picture;
    this.viewport.showPicture(picture);
    this.inputListeners.abort();
    this.inputListeners = new AbortController();
    const { svg, viewport, callbacks, inputListeners } = this;
    if (picture) new PictureInput(svg, picture, viewport, callbacks, inputListeners.signal);
    this.setStatus("idle");
  }

  private setStatus(status: LayoutStatus): void {
    const isRunning = status === "running";
    this.status = this.section.dataset.status = status;
    this.section.classList.toggle("stale", status !== "idle" && this.svg.hasChildNodes());
    this.section.ariaBusy = `${isRunning}`;
    this.findElement(".layout-status span").textContent = MESSAGE_BY_STATUS[status];
    this.findElement(".layout-status button").textContent = isRunning ? "Cancel" : "Try again";
  }

  private findElement(selector: string): HTMLElement {
    return this.section.querySelector(selector)!;
  }
}
