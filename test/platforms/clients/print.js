import { lint } from "./lint.js";
import { validate } from "./validate.js";

// Only the drop-ins load WebAssembly, and only once they are called.
function runClient(client) {
  const { Instance } = WebAssembly;
  let isAccelerated = false;
  WebAssembly.Instance = function (...args) {
    isAccelerated = true;
    return new Instance(...args);
  };
  return { results: client(), isAccelerated };
}

console.log(JSON.stringify(runClient({ lint, validate }[process.argv[2]])));
