const MAX_SUGGESTION_COUNT = 5;

/** Returns the `names` that are most similar to `requestedName`, best first. */
export async function findSimilarNames(requestedName: string, names: string[]): Promise<string[]> {
  if (names.length === 0) return [];
  const { distance } = await import("fastest-levenshtein");
  const query = requestedName.toLowerCase();
  // A mangled name has a large edit distance from the source name, but contains it.
  const computeScore = (name: string): number =>
    name.includes(query) ? 1 - 1 / (1 + name.length) : distance(query, name);
  return [...new Set(names)]
    .map((name) => ({ name, score: computeScore(name.toLowerCase()) }))
    .sort((left, right) => left.score - right.score)
    .slice(0, MAX_SUGGESTION_COUNT)
    .map(({ name }) => name);
}

export function formatUnknownFunction(requestedName: string, suggestions: string[]): string {
  const hint = suggestions.length > 0 ? ` Similar names: ${suggestions.join(", ")}` : "";
  return `No function is named "${requestedName}".${hint}`;
}
