// Gives a program the library as a bundle, which loads several times as fast as its source.
import { existsSync } from "node:fs";

let folder;

export function initialize(folderUrl) {
  folder = folderUrl;
}

export function resolve(specifier, context, nextResolve) {
  const name = /^mcp-workbook\/([a-z-]+)$/.exec(specifier)?.[1];
  const url = name && new URL(`${folder}/${name}.mjs`);
  return url && existsSync(url)
    ? { url: url.href, format: "module", shortCircuit: true }
    : nextResolve(specifier, context);
}
