#!/usr/bin/env node
import "./install-if-needed.js";

const { register } = await import("tsx/esm/api");
// The user's folder may have a tsconfig.json that has nothing to do with us.
register({ tsconfig: false });
const { main } = await import("./main.ts");
await main(process.argv.slice(2));
