// Every string that reaches the DOT output is escaped here.

import { escapeControlCharacters } from "../escape.js";
import {
  CODE_FONT,
  type DotAttributes,
  MUTED_COLOR,
  type StyleName,
  STYLES,
  TEXT_COLOR,
} from "./style.js";

const LEGEND_COLUMN_COUNT = 3;

/** Graphviz decodes backslash escapes and entities in a quoted label, so both are escaped. */
function escapeString(text: string): string {
  return escapeControlCharacters(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
}

/** Graphviz expands `\G` and similar escapes in HTML labels too. It rejects an empty element. */
function escapeHtml(text: string): string {
  const escaped = escapeControlCharacters(text).replaceAll("\\", "\\\\");
  return escaped.replace(/[&<>"[\]]/g, (character) => `&#${character.charCodeAt(0)};`) || " ";
}

/** A quoted DOT string with one line for each of `lines`. */
export function quoteLines(lines: string[]): string {
  return `"${lines.map(escapeString).join("\\n")}"`;
}

/** An attribute list. `attributes` are quoted; the values of `formatted` are already DOT. */
export function formatAttributeList(
  attributes: DotAttributes,
  formatted: Record<string, string> = {},
): string {
  const items = [
    ...Object.entries(attributes).map(([key, value]) => `${key}=${quoteLines([String(value)])}`),
    ...Object.entries(formatted).map(([key, value]) => `${key}=${value}`),
  ];
  return `[${items.join(", ")}]`;
}

function formatTable(rows: string[], cellPadding: number): string {
  const attributes = `border="0" cellspacing="0" cellpadding="${cellPadding}"`;
  return `<<table ${attributes}><tr>${rows.join("</tr><tr>")}</tr></table>>`;
}

/** An HTML label: a block's name, then a `note` if there is one, then `lines` aligned left. */
export function formatBlockLabel(
  name: string,
  note: string | undefined,
  lines: string[],
  isEntry: boolean,
): string {
  const title = `<b>${escapeHtml(name)}</b>`;
  const rows = [
    isEntry
      ? `<td bgcolor="${TEXT_COLOR}" style="rounded"><font color="white">${title}</font></td>`
      : `<td>${title}</td>`,
  ];
  if (note !== undefined) {
    rows.push(`<td><font point-size="9" color="${MUTED_COLOR}">${escapeHtml(note)}</font></td>`);
  }
  if (lines.length > 0) {
    const text = lines.map((line) => `${escapeHtml(line)}<br/>`).join("");
    rows.push(`<td align="left" balign="left"><font point-size="10">${text}</font></td>`);
  }
  return formatTable(rows, 2);
}

/** An HTML label: `title`, above a legend of `usedStyles` and then `note`. */
export function formatHeading(title: string, usedStyles: Set<StyleName>, note?: string): string {
  const items = Object.entries(STYLES)
    .filter(([name]) => usedStyles.has(name as StyleName))
    .map(([, { legend }]) => legend)
    .map(([symbol, color, text]) => `<font color="${color}">${symbol} ${text}</font>`);
  const cells = [`<font face="${CODE_FONT}" point-size="15"><b>${escapeHtml(title)}</b></font>`];
  while (items.length > 0) cells.push(items.splice(0, LEGEND_COLUMN_COUNT).join("     "));
  if (note !== undefined) cells.push(escapeHtml(note));
  return formatTable([...cells.map((cell) => `<td>${cell}</td>`), '<td height="8"></td>'], 4);
}
