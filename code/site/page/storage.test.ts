import { beforeEach, expect, test, vi } from "vitest";

const page = vi.hoisted(() => ({ root: "", warning: { hidden: true } }));
vi.mock("./dom.ts", () => ({ byId: () => page.warning, urlOf: () => page.root }));

let isFull: boolean;

/** The storage module of a page that has just loaded. */
function load(root = "https://school.example/course/") {
  page.root = root;
  vi.resetModules();
  return import("./storage.ts");
}

beforeEach(() => {
  isFull = false;
  // As in a browser, the items are the object's own properties.
  const items: Record<string, string> = Object.create({
    getItem: (key: string) => items[key] ?? null,
    setItem(key: string, text: string) {
      if (isFull) throw new Error("QuotaExceededError");
      items[key] = text;
    },
  });
  vi.stubGlobal("localStorage", items).stubGlobal("addEventListener", () => {});
});

test("work outlasts the page, and another site at the same origin does not see it", async () => {
  const { write } = await load();
  write("exercises/a/server.ts", "mine");
  write("exercises/ab/server.ts", "another exercise");
  expect((await load()).filesIn("exercises/a")).toEqual({ "server.ts": "mine" });
  expect((await load("https://school.example/")).filesIn("exercises/a")).toEqual({});
});

test("what cannot be saved can still be read, and the warning stays until it is saved", async () => {
  const { write, filesIn } = await load();
  write("a/old.ts", "saved");
  isFull = true;
  write("a/old.ts", "edited");
  write("a/new.ts", "new");
  expect(filesIn("a")).toEqual({ "old.ts": "edited", "new.ts": "new" });
  isFull = false;
  write("a/old.ts", "edited again");
  expect(page.warning.hidden).toBe(false);
  write("a/new.ts", "new");
  expect(page.warning.hidden).toBe(true);
});

test("the last 10 different versions are kept, newest first", async () => {
  const { keepVersion, versionsOf } = await load();
  for (const text of "abcdefghijkc") keepVersion("a.ts", text);
  expect(versionsOf("a.ts").map(({ text }) => text)).toEqual([..."ckjihgfedb"]);
});
