#!/usr/bin/env node
import "./install-if-needed.js";

// Once tsx's hooks are in, every import costs a trip to their thread, and vitest has hundreds.
if (["check", "watch", "grade"].includes(process.argv[2])) await import("vitest/node");

const { register } = await import("tsx/esm/api");
// The user's folder may have a tsconfig.json that has nothing to do with us.
register({ tsconfig: false });
const { main } = await import("./main.ts");
await main(process.argv.slice(2));
