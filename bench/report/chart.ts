import type { Bar } from "./markdown";

const WIDTH = 720;
const MARGIN = 24;
const BARS_LEFT = 200;
const MAX_BAR_WIDTH = 450;
const ROW_HEIGHT = 24;

const renderText = (x: number, y: number, content: string, attributes = ""): string =>
  `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;

/** One panel of bars for each baseline, on one linear scale. Its own background suits any page. */
export function renderChart(panels: Bar[][]): string {
  const scale = MAX_BAR_WIDTH / Math.max(1, ...panels.flat().map(({ ratio }) => ratio));
  const toPixels = (ratio: number): number => Math.round(ratio * scale);
  const title = "How many times as fast blockflow is";
  const note = "Real compiler graphs, single calls from plain arrays. The line marks equal speed.";
  const parts = [
    renderText(MARGIN, 36, title, 'font-size="18" font-weight="600"'),
    renderText(MARGIN, 58, note, 'fill="#59636e"'),
  ];

  let y = 58;
  for (const bars of panels) {
    y += ROW_HEIGHT + 12;
    parts.push(renderText(MARGIN, y, `Against ${bars[0].baseline}`, 'font-weight="600"'));
    const top = y + 6;
    for (const { workload, ratio } of bars) {
      y += ROW_HEIGHT;
      parts.push(
        renderText(BARS_LEFT - 10, y, workload, 'text-anchor="end"'),
        `<rect x="${BARS_LEFT}" y="${y - 13}" width="${toPixels(ratio)}" height="17" fill="#4c8fe0"/>`,
        renderText(BARS_LEFT + toPixels(Math.max(ratio, 1)) + 6, y, `${ratio.toFixed(1)}×`),
      );
    }
    parts.push(`<path d="M${BARS_LEFT + toPixels(1)} ${top}V${y + 9}" stroke="#1f2328"/>`);
  }

  const height = y + MARGIN + 4;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#1f2328">`,
    `<title>${title}</title>`,
    `<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="8" fill="#fff" stroke="#d1d9e0"/>`,
    ...parts,
    "</svg>\n",
  ].join("\n");
}
