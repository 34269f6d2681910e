const INTRODUCTION = `# Benchmark results

\`npm run bench -- --write\` generates this page. Each section ends with its command, machine and
baselines. [Performance](performance.md) describes the method that they share.

To change a section's heading or notes, edit \`bench/sections/NAME.md\`.`;

const formatMarker = (name: string): string => `<a id="${name}"></a>`;
const SECTION = /^<a id="(\S+)"><\/a>$([^]*?)(?=^<a id=|$(?![^]))/gm;

/**
 * Returns the page with its sections in the order of `sectionNames`. Each has its Markdown from
 * `updatedSections` or else from `previousPage`, and is omitted if it is in neither.
 */
export function updateResultsPage(
  previousPage: string,
  sectionNames: string[],
  updatedSections: Map<string, string>,
): string {
  const previousSections = new Map(
    [...previousPage.matchAll(SECTION)].map(([, name, markdown]) => [name, markdown.trim()]),
  );
  const parts = sectionNames.flatMap((name) => {
    const markdown = updatedSections.get(name) ?? previousSections.get(name);
    return markdown === undefined ? [] : [formatMarker(name), markdown];
  });
  return `${[INTRODUCTION, ...parts].join("\n\n")}\n`;
}
