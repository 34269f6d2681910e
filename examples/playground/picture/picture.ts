import type { Loop } from "blockflow";
import type { Block, Edge, FunctionModel } from "../model/function-model.js";

/** Each level copies the outlines of its blocks, and more levels cannot be distinguished. */
const MAX_SHADED_DEPTH = 8;

export function createSvgElement<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/**
 * Graphviz's SVG for a function, indexed by block and edge. Nothing in it moves: callers mark its
 * elements, and picture.css styles the marks.
 */
export class Picture {
  readonly root: SVGGElement;
  /** The extent of the picture, in the coordinates of its elements. */
  readonly bounds: DOMRect;
  readonly elementByBlock = new Map<Block, SVGGElement>();
  readonly elementByEdge = new Map<Edge, SVGGElement>();
  /** The labels in which long edges end, with their edges. */
  readonly edgeByStub = new Map<Element, Edge>();
  private readonly loopLayer = createSvgElement("g");

  /** `svg` is the layout of `writeDot`'s output for `model`. */
  constructor(
    readonly model: FunctionModel,
    svg: string,
  ) {
    const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
    const graph = parsed.querySelector<SVGGElement>("g.graph")!;
    const { width, height } = parsed.querySelector("svg")!.viewBox.baseVal;
    const origin = graph.transform.baseVal.consolidate()!.matrix;
    this.bounds = new DOMRect(-origin.e, -origin.f, width, height);

    const groups = [...graph.querySelectorAll<SVGGElement>(":scope > g")];
    const groupById = new Map(groups.map((group) => [group.id, group]));
    // Ids would repeat between the two panes.
    for (const element of graph.querySelectorAll("[id]")) element.removeAttribute("id");
    model.cfg.blocks.forEach((block, index) =>
      this.addBlock(block, groupById.get(`block-${index}`)!),
    );
    for (const edge of model.edges) {
      const stub = groupById.get(edge.elementId.replace("edge", "stub"));
      this.addEdge(edge, groupById.get(edge.elementId)!, stub);
    }
    this.root = createSvgElement("g");
    this.root.append(this.loopLayer, ...this.edgeByStub.keys());
    // This order is the tab order: each block, then its edges.
    for (const [block, element] of this.elementByBlock) {
      const edges = model.edges.filter(({ from }) => from === block);
      this.root.append(element, ...edges.map((edge) => this.elementByEdge.get(edge)!));
    }
  }

  /** The block whose element contains `target`. */
  findBlock(target: EventTarget | null): Block | undefined {
    return (target as Element | null)?.closest<SVGElement>(".block")?.dataset.name;
  }

  /** The edge whose element contains `target`. */
  findEdge(target: EventTarget | null): Edge | undefined {
    return this.model.edges.find((edge) => this.elementByEdge.get(edge)!.contains(target as Node));
  }

  /** Gives `className` to exactly the elements of `blocks`. */
  markBlocks(className: string, blocks: Block[]): void {
    const marked = new Set(blocks);
    for (const [block, element] of this.elementByBlock) {
      element.classList.toggle(className, marked.has(block));
    }
  }

  /** Shades each loop's blocks and the `liveEdges` between them, outer loops more widely. */
  shadeLoops(loops: readonly Loop<Block>[], liveEdges: Edge[]): void {
    const shadedLoops = loops.filter(({ depth }) => depth <= MAX_SHADED_DEPTH);
    const maxDepth = Math.max(...shadedLoops.map(({ depth }) => depth));
    const widthPerLevel = Math.min(14, 42 / maxDepth);
    const groups = shadedLoops.map(({ blocks, entries, depth }) => {
      const members = new Set(blocks);
      const innerEdges = liveEdges.filter(({ from, to }) => members.has(from) && members.has(to));
      const group = createSvgElement("g", {
        class: entries.length > 1 ? "loop irreducible" : "loop natural",
        "stroke-width": 14 + widthPerLevel * (maxDepth - depth),
      });
      for (const element of [
        ...blocks.map((block) => this.elementByBlock.get(block)!),
        ...innerEdges.map((edge) => this.elementByEdge.get(edge)!),
      ]) {
        const outline = element.querySelector("path")!.getAttribute("d")!;
        group.append(createSvgElement("path", { d: outline }));
      }
      return group;
    });
    this.loopLayer.replaceChildren(...groups);
  }

  private addBlock(block: Block, element: SVGGElement): void {
    makeButton(element, block);
    element.classList.add("block");
    element.dataset.name = block;
    // The entry's name has a background of its own if the block has more than a name.
    const paths = [...element.querySelectorAll("path")];
    paths[0].classList.add("box");
    paths.at(-1)!.classList.add("name-background");
    // An empty name has no text element.
    element.querySelector("text")?.classList.add("name");
    this.elementByBlock.set(block, element);
  }

  private addEdge(edge: Edge, element: SVGGElement, stub: SVGGElement | undefined): void {
    makeButton(element, `${edge.from} → ${edge.to}`);
    element.querySelector("path")!.classList.add("curve");
    this.elementByEdge.set(edge, element);
    if (!stub) return;
    stub.querySelector("title")!.textContent = `Go to ${edge.to}`;
    this.edgeByStub.set(stub, edge);
  }
}

function makeButton(element: SVGGElement, name: string): void {
  element.querySelector("title")!.textContent = name;
  element.role = "button";
  element.ariaLabel = name;
  element.tabIndex = -1;
}
