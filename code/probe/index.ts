export { checkHealth, type Health } from "./health.ts";
export { type Finding, isAcceptable, PROBED_RULES, type ProbeReport, probe } from "./probe.ts";
