import { expect, test } from "vitest";
import { updateResultsPage } from "../bench/report/results-page";

const toSections = (markdownByName) => new Map<string, string>(Object.entries(markdownByName));

test("a partial run replaces its sections, adds new ones in order, and keeps the others", () => {
  const firstRun = toSections({ a: "A1", removed: "R1", c: "C1\n\nsecond paragraph" });
  const firstPage = updateResultsPage("", ["a", "removed", "c"], firstRun);
  const page = updateResultsPage(firstPage, ["a", "b", "c", "d"], toSections({ b: "B2", a: "A2" }));
  expect(page.slice(page.indexOf("<a id=")).trim().split("\n\n")).toEqual([
    ...['<a id="a"></a>', "A2"],
    ...['<a id="b"></a>', "B2"],
    ...['<a id="c"></a>', "C1", "second paragraph"],
  ]);
});
