export { expect, onTestFinished, vi } from "vitest";
export { check, skip } from "./check.ts";
export { record, tried } from "./evidence.ts";
export { loadCopy, withhold } from "./modules.ts";
export { type Peer, startPeer } from "./peer.ts";
export { scratchFolder } from "./scratch.ts";
export { runOnStdio } from "./stdio.ts";
export { connect, connectHttp, modernMeta, sealingKey, watchWire } from "./wire.ts";
