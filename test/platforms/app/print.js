import { createReport } from "./report.js";

console.log(createReport());
