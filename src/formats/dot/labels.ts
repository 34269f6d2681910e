import type { Attributes, DotEdge } from "./graph.js";

const NAMED_ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const ENTITY = /&(?:(lt|gt|amp|quot|apos)|#(\d+|x[\da-fA-F]+));/g;
const ESCAPE = /\\(.)/gs;
/** An escape, a port, or the punctuation between fields. */
const RECORD_SYNTAX = /\\(.)|<[^<>|]*>|[{}|]/gs;
const MAX_CODE_POINT = 0x10ffff;

/** Decodes XML's named entities and numeric character references. */
export function decodeEntities(text: string): string {
  return text.replace(ENTITY, (entity, name: string | undefined, digits: string) => {
    if (name !== undefined) return NAMED_ENTITIES[name];
    const codePoint = Number(`0${digits}`);
    return codePoint <= MAX_CODE_POINT ? String.fromCodePoint(codePoint) : entity;
  });
}

/** Replaces each backslash escape by the escaped character. */
export function removeEscapes(text: string): string {
  return text.includes("\\") ? text.replace(ESCAPE, "$1") : text;
}

/**
 * Returns the lines of text that Graphviz draws for the label in `attributes`. Each field of a
 * record and each row of a table starts a line. `nodeId` replaces `\N`.
 */
export function decodeLabelLines(attributes: Attributes, nodeId = ""): string[] {
  const { label = "", isHtmlLabel, shape = "" } = attributes;
  const text = isHtmlLabel
    ? convertHtmlToText(label)
    : label.replace(
        /^M?record$/.test(shape) ? RECORD_SYNTAX : ESCAPE,
        (match, escaped?: string) => {
          if (escaped === undefined) return match === "|" ? "\n" : "";
          return escaped === "N" ? nodeId : "nlr".includes(escaped) ? "\n" : escaped;
        },
      );
  return decodeEntities(text)
    .split("\n")
    .map((line) => line.trimEnd())
    .filter((line) => line !== "");
}

export function readEdgeLabel({ attributes }: DotEdge): string {
  return decodeLabelLines(attributes)
    .map((line) => line.trim())
    .join("\n");
}

function convertHtmlToText(html: string): string {
  return html
    .replace(/\n\s*/g, "")
    .replace(/<(?:br\b|\/tr)[^<>]*>/gi, "\n")
    .replace(/<\/td>|<su[bp]>/gi, " ")
    .replace(/<[^<>]*>/g, "")
    .replaceAll("\\\\", "\\");
}
