import { select, type Selection } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Picture } from "./picture.js";

const ZOOM_STEP = 1.5;
const PAN_STEP_PX = 80;
const MARGIN_PX = 24;
const MAX_SCALE = 4;
const MAX_FIT_SCALE = 1.25;
/** Below this scale, text cannot be read. */
const MIN_LEGIBLE_SCALE = 0.6;
/** A pointer that moves less than this between press and release clicks, and does not pan. */
const CLICK_DISTANCE_PX = 4;

const PAN_DIRECTION_BY_KEY: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Shows a picture in an `<svg>`, with zoom and pan by mouse, touch and keyboard. */
export class Viewport {
  private readonly selection: Selection<SVGSVGElement, unknown, null, undefined>;
  private readonly behavior = zoom<SVGSVGElement, unknown>().clickDistance(CLICK_DISTANCE_PX);
  private picture: Picture | undefined;
  /** Until the user zooms or pans, the picture is fitted again whenever the `<svg>` is resized. */
  private isFitted = true;

  constructor(private readonly svg: SVGSVGElement) {
    this.behavior.on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      this.picture?.root.setAttribute("transform", transform.toString());
      this.picture?.root.classList.toggle("zoomed-out", transform.k < MIN_LEGIBLE_SCALE);
      this.isFitted = false;
    });
    this.selection = select(svg).call(this.behavior).on("dblclick.zoom", null);
    new ResizeObserver(() => this.isFitted && this.fitPicture()).observe(svg);
  }

  get scale(): number {
    return zoomTransform(this.svg).k;
  }

  showPicture(picture: Picture | undefined): void {
    this.picture = picture;
    this.svg.replaceChildren(...(picture ? [picture.root] : []));
    this.fitPicture();
  }

  fitPicture(): void {
    const { clientWidth, clientHeight } = this.svg;
    if (!this.picture || clientWidth <= 2 * MARGIN_PX || clientHeight <= 2 * MARGIN_PX) return;
    const { bounds } = this.picture;
    const scale = Math.min(
      MAX_FIT_SCALE,
      (clientWidth - MARGIN_PX) / bounds.width,
      (clientHeight - MARGIN_PX) / bounds.height,
    );
    this.behavior.scaleExtent([scale / 2, MAX_SCALE]);
    this.centerOn(bounds, scale);
    this.isFitted = true;
  }

  /** Zooms in by `stepCount` steps, or out if it is negative. */
  zoomBy(stepCount: number): void {
    this.behavior.scaleBy(this.selection, ZOOM_STEP ** stepCount);
  }

  /** Pans and zooms, if necessary, so that `element` is legible and in view. */
  revealElement(element: SVGGraphicsElement): void {
    const isLegible = this.scale >= MIN_LEGIBLE_SCALE;
    let area = element.getBBox();
    const curve = element.querySelector<SVGPathElement>(".curve");
    // An edge can be larger than the view, so only its start is revealed.
    if (curve) area = DOMRect.fromRect(curve.getPointAtLength(2 * MARGIN_PX));

    const transform = zoomTransform(this.svg);
    const [left, top] = transform.apply([area.x, area.y]);
    const [right, bottom] = transform.apply([area.x + area.width, area.y + area.height]);
    const { clientWidth, clientHeight } = this.svg;
    const isInView = Math.min(left, top, clientWidth - right, clientHeight - bottom) >= 0;
    if (!isLegible || !isInView) this.centerOn(area, isLegible ? this.scale : 1);
  }

  /** Converts a pointer's position to picture coordinates. */
  toPicturePoint({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const { left, top } = this.svg.getBoundingClientRect();
    const [x, y] = zoomTransform(this.svg).invert([clientX - left, clientY - top]);
    return { x, y };
  }

  /** Zooms or pans for `key`, and returns whether it is one of the keys that do so. */
  handleKey(key: string): boolean {
    const direction = PAN_DIRECTION_BY_KEY[key];
    const step = PAN_STEP_PX / this.scale;
    if (direction)
      this.behavior.translateBy(this.selection, direction[0] * step, direction[1] * step);
    else if (key === "+" || key === "=") this.zoomBy(1);
    else if (key === "-") this.zoomBy(-1);
    else if (key === "0") this.fitPicture();
    else return false;
    return true;
  }

  private centerOn({ x, y, width, height }: DOMRect, scale: number): void {
    const transform = zoomIdentity
      .translate(this.svg.clientWidth / 2, this.svg.clientHeight / 2)
      .scale(scale)
      .translate(-x - width / 2, -y - height / 2);
    this.behavior.transform(this.selection, transform);
  }
}
