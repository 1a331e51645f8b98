#!/usr/bin/env node
// Runs a command from a bundle of its own, with the code that V8 compiled for it last time.
import { createRequire } from "node:module";
import { cachedBundle, makeAscii } from "../bundle/cached-bundle.js";
import { installIfNeeded } from "./install.js";

const require = createRequire(import.meta.url);
const fs = require("node:fs");
const { Script } = require("node:vm");

installIfNeeded(new URL("../../", import.meta.url));

const args = process.argv.slice(2);
const typed = args.length === 0 || args[0] === "--" ? "tutor" : args[0];
const commandFiles = fs.readdirSync(new URL("commands", import.meta.url));
const otherFiles = commandFiles.filter((file) => file.split(/[-.]/)[0] !== typed);
const name = otherFiles.length < commandFiles.length ? typed : "help";

const options = {
  entryPoints: ["code/cli/main.ts"],
  format: "cjs",
  banner: { js: '(function (require, module, __filename) {"use strict";' },
  footer: { js: "})" },
  minifyWhitespace: true,
  lineLimit: 120,
  inject: ["code/cli/lazy-segmenter.js"],
  // A script that comes from V8's cache cannot use `import()`.
  supported: { "dynamic-import": false },
  external: [
    ...otherFiles.map((file) => `./commands/${file}`),
    // Each is large, and is needed late or not at all.
    ...["@inquirer/prompts", "esbuild", "ioredis", "jose", "oauth4webapi"],
  ],
};
const finish = (made) => makeAscii(`${made}/main.js`);
const folder = await cachedBundle(`cli-${name}`, options, { finish });

const [filename, cachePath] = [`${folder}/main.js`, `${folder}/code-cache`];
const cachedData = fs.existsSync(cachePath) ? fs.readFileSync(cachePath) : undefined;
const script = new Script(fs.readFileSync(filename, "latin1"), { filename, cachedData });
if (!cachedData || script.cachedDataRejected) {
  process.on("exit", keepCompiledCode);
  // A host may end its server with a signal, and no exit event comes then.
  setTimeout(keepCompiledCode, 2000).unref();
}

const bundle = {};
script.runInThisContext()(require, bundle, filename);
await bundle.exports.main(args);

function keepCompiledCode(status) {
  // Wrong use runs too little of the command.
  if (status === 2) return;
  try {
    fs.writeFileSync(`${cachePath}.${process.pid}`, script.createCachedData());
    fs.renameSync(`${cachePath}.${process.pid}`, cachePath);
  } catch {
    // The next start is only a little slower without it.
  }
}
