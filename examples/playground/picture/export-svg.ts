import { createSvgElement, type Picture } from "./picture.js";

const SHAPE_PROPERTIES = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap"];
/** For each tag, the properties that picture.css sets. */
const PROPERTIES_BY_TAG: Record<string, string[] | undefined> = {
  g: ["opacity"],
  path: [...SHAPE_PROPERTIES, "stroke-linejoin"],
  polygon: SHAPE_PROPERTIES,
  text: ["fill", "font-family"],
};

/** The whole picture as an SVG file. Styles become attributes, so it needs no style sheet. */
function serializePicture({ root, bounds }: Picture): string {
  // The file shows the picture at full size, whatever the zoom.
  const wasZoomedOut = root.classList.contains("zoomed-out");
  root.classList.remove("zoomed-out");
  const copy = root.cloneNode(true) as SVGGElement;
  copy.removeAttribute("transform");
  const copiedElements = copy.querySelectorAll("*");
  root.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    for (const property of PROPERTIES_BY_TAG[element.tagName] ?? []) {
      copiedElements[index].setAttribute(property, style.getPropertyValue(property));
    }
    copiedElements[index].removeAttribute("tabindex");
    copiedElements[index].removeAttribute("role");
  });
  root.classList.toggle("zoomed-out", wasZoomedOut);

  const { x, y, width, height } = bounds;
  const svg = createSvgElement("svg", { width, height, viewBox: `${x} ${y} ${width} ${height}` });
  const fill = getComputedStyle(document.body).backgroundColor;
  svg.append(createSvgElement("rect", { x, y, width, height, fill }), copy);
  return new XMLSerializer().serializeToString(svg);
}

export function downloadPicture(picture: Picture, fileName: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([serializePicture(picture)], { type: "image/svg+xml" }));
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}
