export type { Era } from "./detect.ts";
export { type DualEraOptions, DualEraTransport, dualEraClient } from "./dual-era-transport.ts";
export { LEGACY_VERSION, MODERN_ERROR_CODES } from "./versions.ts";
export { withLegacy } from "./with-legacy.ts";
