import type { Block, Edge } from "../model/function-model.js";
import { findNextFocus, moveTabStops } from "./focus-navigation.js";
import { NearestEdgeFinder } from "./nearest-edge.js";
import type { Picture } from "./picture.js";
import type { Viewport } from "./viewport.js";

export interface PictureCallbacks {
  /** A block was clicked, tapped or focused; `undefined` clears the selection. */
  onSelectBlock(block: Block | undefined): void;
  onHoverBlock(block: Block | undefined): void;
  /** Omitted if the picture's edges cannot be deleted. */
  onDeleteEdge?(edge: Edge): void;
}

const MOUSE_RADIUS_PX = 12;
const TOUCH_RADIUS_PX = 22;
/** On an edge's label, another edge takes the click only if it is this near. */
const LABEL_RADIUS_PX = 2;

/** Translates the pointer and keyboard events on a picture into `callbacks`. */
export class PictureInput {
  private readonly edgeFinder: NearestEdgeFinder;
  private highlightedEdge: Element | undefined;
  /** Unlike the click, it has fractional coordinates, which matter in a picture that is zoomed out. */
  private lastPointerDown: PointerEvent | undefined;

  /** Listens to `svg` until `signal` aborts. */
  constructor(
    private readonly svg: SVGSVGElement,
    private readonly picture: Picture,
    private readonly viewport: Viewport,
    private readonly callbacks: PictureCallbacks,
    signal: AbortSignal,
  ) {
    this.edgeFinder = new NearestEdgeFinder(picture);
    moveTabStops(picture, null);
    svg.addEventListener("pointerdown", (event) => (this.lastPointerDown = event), { signal });
    svg.addEventListener("pointermove", (event) => this.handleHover(event), { signal });
    svg.addEventListener("pointerleave", () => this.handleHover(undefined), { signal });
    svg.addEventListener("click", (event) => this.handleClick(event), { signal });
    svg.addEventListener("keydown", (event) => this.handleKey(event), { signal });
    // Chromium makes an SVG element with a focus listener a tab stop, so the parent listens.
    svg.parentElement!.addEventListener("focusin", (event) => this.handleFocus(event), { signal });
  }

  private findEdgeAt(event: PointerEvent): Edge | undefined {
    const target = event.target as Element;
    if (!this.callbacks.onDeleteEdge || target.closest(".node")) return undefined;
    const labeledEdge = target.matches("text") ? this.picture.findEdge(target) : undefined;
    const pointerRadius = event.pointerType === "touch" ? TOUCH_RADIUS_PX : MOUSE_RADIUS_PX;
    const radius = (labeledEdge ? LABEL_RADIUS_PX : pointerRadius) / this.viewport.scale;
    return this.edgeFinder.findEdge(this.viewport.toPicturePoint(event), radius) ?? labeledEdge;
  }

  private handleHover(event: PointerEvent | undefined): void {
    if (event?.pointerType === "touch" || event?.buttons) return;
    const edge = event && this.findEdgeAt(event);
    const element = edge && this.picture.elementByEdge.get(edge);
    if (element !== this.highlightedEdge) {
      this.highlightedEdge?.classList.remove("nearest");
      element?.classList.add("nearest");
      this.highlightedEdge = element;
    }
    this.svg.classList.toggle("over-edge", element?.dataset.state === "live");
    this.callbacks.onHoverBlock(event && this.picture.findBlock(event.target));
  }

  private handleClick(click: MouseEvent): void {
    // `detail` counts the clicks of a double click. It is 0 for a screen reader, which has no position.
    if (click.detail > 1) return;
    if (click.detail === 0 || !this.lastPointerDown) return this.activateElement(click.target);
    const { target } = this.lastPointerDown;
    const stubEdge = this.picture.edgeByStub.get((target as Element).closest(".stub")!);
    const edge = this.findEdgeAt(this.lastPointerDown);
    const block = stubEdge?.to ?? this.picture.findBlock(target);
    const blockElement = block === undefined ? undefined : this.picture.elementByBlock.get(block);
    // d3-zoom can cancel the default action of the press, which is what moves the focus.
    (blockElement ?? this.svg).focus({ preventScroll: true });
    if (stubEdge) this.viewport.revealElement(blockElement!);
    if (edge) this.callbacks.onDeleteEdge!(edge);
    else this.callbacks.onSelectBlock(block);
  }

  private activateElement(target: EventTarget | null): void {
    const edge = this.picture.findEdge(target);
    if (edge) this.callbacks.onDeleteEdge?.(edge);
    else this.callbacks.onSelectBlock(this.picture.findBlock(target));
  }

  private handleKey(event: KeyboardEvent): void {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" || key === " ") {
      this.activateElement(target);
    } else if (key === "Escape") {
      this.svg.focus();
      this.callbacks.onSelectBlock(undefined);
    } else if (key.startsWith("Arrow") && target !== this.svg && !event.shiftKey) {
      findNextFocus(this.picture, target, key)?.focus({ preventScroll: true });
    } else if (!this.viewport.handleKey(key)) {
      return;
    }
    event.preventDefault();
  }

  private handleFocus({ target }: FocusEvent): void {
    if (!(target instanceof SVGGElement)) return;
    moveTabStops(this.picture, target);
    if (!target.matches(":focus-visible")) return;
    this.viewport.revealElement(target);
    const block = this.picture.findBlock(target);
    if (block !== undefined) this.callbacks.onSelectBlock(block);
  }
}
