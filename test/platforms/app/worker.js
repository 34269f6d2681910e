import { createReport } from "./report.js";

postMessage(createReport());
