// The state is stored in the fragment of the page's URL, which browsers do not send to the server.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { DeletionRecord } from "./deletion-records.js";
import { type State, SWITCH_NAMES } from "./state.js";

/** Firefox rejects a URL of more than 1 MiB. */
const MAX_FRAGMENT_LENGTH = 1_000_000;

/** Most changes keep the source text, which can be megabytes long. */
let sourceCache = { source: "", encoded: compressText("") };

function compressText(text: string): string {
  return btoa(strFromU8(deflateSync(strToU8(text)), true));
}

function decompressText(encoded: string): string {
  return strFromU8(inflateSync(strToU8(atob(encoded), true)));
}

/**
 * Writes `state` to the current entry of the session history, or to a new one. A state too large
 * for a URL is kept in `history.state`, where it still survives a reload.
 */
export function saveState(state: State, isNewEntry: boolean): void {
  const { source } = state;
  if (source !== sourceCache.source) sourceCache = { source, encoded: compressText(source) };
  // `source` is last, so that a truncated link always fails to decompress.
  const fragment = `#${new URLSearchParams({
    function: state.functionName,
    show: state.enabledSwitches.join(" "),
    deletions: compressText(JSON.stringify(state.deletions)),
    source: sourceCache.encoded,
  })}`;
  const [data, url] = fragment.length > MAX_FRAGMENT_LENGTH ? [fragment, "#"] : [null, fragment];
  history[isNewEntry ? "pushState" : "replaceState"](data, "", url);
}

/** Whether the page's URL contains the state that `saveState` last wrote. */
export function isStateInUrl(): boolean {
  return history.state === null;
}

/**
 * Reads the state of the current history entry, if it has one.
 *
 * @throws Error if the fragment is truncated or corrupt.
 */
export function loadState(): State | undefined {
  const fragment: string = location.hash || history.state;
  if (!fragment) return undefined;
  const parameters = new URLSearchParams(fragment.slice(1));
  const switchNames = parameters.get("show")?.split(" ");
  try {
    const records: DeletionRecord[] = JSON.parse(decompressText(parameters.get("deletions")!));
    if (!parameters.get("source")) throw new Error("The source parameter is missing.");
    return {
      source: decompressText(parameters.get("source")!),
      functionName: parameters.get("function") ?? "",
      deletions: records.filter((record) => record.edgesByFingerprint),
      enabledSwitches: SWITCH_NAMES.filter((name) => switchNames?.includes(name)),
    };
  } catch (cause) {
    throw new Error("This link is truncated or corrupt, so a sample is shown.", { cause });
  }
}
