export { type CheckedDesign, CRITERIA, checkDesign, type DesignFinding } from "./check-design.ts";
export type { Design } from "./design-schema.ts";
export { previewServer } from "./preview.ts";
