import type { Picture } from "./picture.js";

/**
 * Makes the block of `target`, and its outgoing edges, the picture's only tab stops. With a stop
 * for every element, leaving a large picture would take thousands of key presses.
 */
export function moveTabStops(picture: Picture, target: EventTarget | null): void {
  const block =
    picture.findBlock(target) ?? picture.findEdge(target)?.from ?? picture.model.cfg.entry;
  for (const element of picture.root.querySelectorAll<SVGElement>("[tabindex='0']")) {
    element.tabIndex = -1;
  }
  picture.elementByBlock.get(block)!.tabIndex = 0;
  for (const [edge, element] of picture.elementByEdge)
    if (edge.from === block) element.tabIndex = 0;
}

/**
 * The element to which an arrow `key` moves the focus from `target`. Down and up follow the edges.
 * Left and right cycle through all blocks, or through the edges of one block.
 */
export function findNextFocus(
  picture: Picture,
  target: EventTarget | null,
  key: string,
): SVGGElement | undefined {
  const { cfg, edges } = picture.model;
  const block = picture.findBlock(target);
  const edge = picture.findEdge(target);
  const findSibling = <Item>(items: readonly Item[], item: Item): Item =>
    items.at((items.indexOf(item) + (key === "ArrowRight" ? 1 : -1)) % items.length)!;

  if (key === "ArrowDown" || key === "ArrowUp") {
    const isDown = key === "ArrowDown";
    if (edge) return picture.elementByBlock.get(isDown ? edge.to : edge.from);
    const nextEdge = edges.find(({ from, to }) => (isDown ? from : to) === block);
    return nextEdge && picture.elementByEdge.get(nextEdge);
  }
  if (!edge) return picture.elementByBlock.get(findSibling(cfg.blocks, block!));
  const siblings = edges.filter(({ from }) => from === edge.from);
  return picture.elementByEdge.get(findSibling(siblings, edge));
}
