import handlers from "./samples/handlers.json?raw";
import scanner from "./samples/scanner.dot?raw";
import search from "./samples/search.ll?raw";

/** Each sample's text, by its title. The first one is shown on a first visit. */
export const SAMPLES = new Map([
  ["Scanner with an irreducible loop (DOT)", scanner],
  ["Two C functions (LLVM IR)", search],
  ["Exception handlers (JSON)", handlers],
]);
