import type { Edge } from "../model/function-model.js";
import type { Picture } from "./picture.js";

interface Point {
  x: number;
  y: number;
}

/** Curves are approximated by segments of about this length, in picture units. */
const SEGMENT_LENGTH = 8;
const MAX_SEGMENTS_PER_CURVE = 64;

/** Finds the edge nearest to a point. The browser's hit testing would give the topmost instead. */
export class NearestEdgeFinder {
  private readonly polylineByEdge = new Map<Edge, Point[]>();

  constructor(picture: Picture) {
    for (const [edge, element] of picture.elementByEdge) {
      const polyline = flattenSpline(
        parsePoints(element.querySelector(".curve")!.getAttribute("d")!),
      );
      // The curve ends at the base of the arrowhead, whose second vertex is its tip.
      const arrowhead = element.querySelector("polygon")?.getAttribute("points");
      if (arrowhead) polyline.push(parsePoints(arrowhead)[1]);
      this.polylineByEdge.set(edge, polyline);
    }
  }

  /** The nearest edge within `maxDistance` of `point`. O(segments). */
  findEdge(point: Point, maxDistance: number): Edge | undefined {
    let nearestEdge: Edge | undefined;
    let minSquaredDistance = maxDistance ** 2;
    for (const [edge, polyline] of this.polylineByEdge) {
      for (let index = 1; index < polyline.length; index++) {
        const squaredDistance = getSquaredDistance(point, polyline[index - 1], polyline[index]);
        if (squaredDistance >= minSquaredDistance) continue;
        minSquaredDistance = squaredDistance;
        nearestEdge = edge;
      }
    }
    return nearestEdge;
  }
}

/** Graphviz writes every point as `x,y`, in absolute coordinates. */
function parsePoints(text: string): Point[] {
  return Array.from(text.matchAll(/(-?[\d.]+),(-?[\d.]+)/g), ([, x, y]) => ({ x: +x, y: +y }));
}

/** Samples a start point followed by the three further control points of each cubic Bézier curve. */
function flattenSpline(controlPoints: Point[]): Point[] {
  const polyline = [controlPoints[0]];
  for (let index = 0; index + 3 < controlPoints.length; index += 3) {
    const [a, b, c, d] = controlPoints.slice(index, index + 4);
    const length = Math.hypot(b.x - a.x, b.y - a.y) + Math.hypot(d.x - b.x, d.y - b.y);
    const segmentCount = Math.min(MAX_SEGMENTS_PER_CURVE, Math.ceil(length / SEGMENT_LENGTH));
    for (let segment = 1; segment <= segmentCount; segment++) {
      const t = segment / segmentCount;
      const interpolate = (axis: keyof Point): number =>
        (1 - t) ** 3 * a[axis] +
        3 * t * (1 - t) * ((1 - t) * b[axis] + t * c[axis]) +
        t ** 3 * d[axis];
      polyline.push({ x: interpolate("x"), y: interpolate("y") });
    }
  }
  return polyline;
}

/** The squared distance from `point` to the segment from `start` to `end`. */
function getSquaredDistance(point: Point, start: Point, end: Point): number {
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const projection =
    ((point.x - start.x) * dx + (point.y - start.y) * dy) / (dx * dx + dy * dy || 1);
  const t = Math.max(0, Math.min(1, projection));
  return (start.x + t * dx - point.x) ** 2 + (start.y + t * dy - point.y) ** 2;
}
