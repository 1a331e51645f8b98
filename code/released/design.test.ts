import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildDesign, builtFiles } from "../designer/build.ts";
import { checkDesign } from "../designer/check-design.ts";
import { newDesign } from "../designer/new-design.ts";
import { filesUnder, packedFiles, unpacked } from "./fixtures.suite.ts";

const files = packedFiles("designs");

test.each([
  ["designs", "room-booking/design.yaml"],
  ["course", "workspace/lessons/17-design-your-own/design.yaml"],
])("a design of release 0.1 passes the gate: %s, %s", (archive, path) => {
  expect(checkDesign(packedFiles(archive).get(path)).findings).toEqual([]);
});

test("an interview that release 0.1 began goes on, and ends in the same design", async () => {
  const asked = [];
  const path = await newDesign(unpacked("designs"), "notes", async ({ key }) => {
    asked.push(key);
    return "";
  });
  expect(asked).toEqual(["tool.1.name", "resource.0.name", "prompt.0.name"]);
  expect(readFileSync(path, "utf8")).toBe(files.get("notes-when-finished.yaml"));
});

test("building a scaffold of release 0.1 again keeps the edit, and renews the rest", async () => {
  const folder = join(unpacked("designs"), "room-booking");
  const { design } = checkDesign(files.get("room-booking/design.yaml"));
  const edited = "handlers/find_rooms.tool.ts";
  expect(await buildDesign(design, folder)).toMatchObject({ kept: [{ name: edited }], unused: [] });
  expect(filesUnder(folder)).toMatchObject({
    ...Object.fromEntries(await builtFiles(design)),
    [edited]: files.get(`room-booking/${edited}`),
  });
});
