import { createReport } from "./report.js";

// `workerd test` calls this as it would call `fetch`: after start-up, when nothing may be compiled.
export default { test: () => console.log(createReport()) };
