import { ErrorCode } from "../protocol/errors.ts";

/** Newest first. 2025-03-26 is left out of the server's offer, because it requires batches. */
export const LEGACY_VERSION = "2025-11-25";
export const SERVED_LEGACY_VERSIONS = [LEGACY_VERSION, "2025-06-18"];
export const KNOWN_LEGACY_VERSIONS = [...SERVED_LEGACY_VERSIONS, "2025-03-26", "2024-11-05"];

export const LEGACY_RESOURCE_NOT_FOUND = -32002;

/** Only a modern server sends these. -32601 and -32602 come from both eras. */
export const MODERN_ERROR_CODES: readonly number[] = [
  ErrorCode.HeaderMismatch,
  ErrorCode.MissingRequiredClientCapability,
  ErrorCode.UnsupportedProtocolVersion,
];
