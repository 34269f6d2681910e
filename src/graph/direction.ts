import { createTypeError } from "../validation/errors";

/** Whether facts flow along the graph's edges or against them. */
export type Direction = "forward" | "backward";

/** Validates the parameter `direction`. */
export function isBackwardDirection(direction: Direction): boolean {
  if (direction === "forward" || direction === "backward") return direction === "backward";
  throw createTypeError("direction", '"forward" or "backward"', direction);
}
