import { saysNothing } from "../servers/descriptions.ts";
import { type Requirement, toolsOf } from "./criteria/criterion.ts";
import type { Design, Tool } from "./design-schema.ts";
import { exposureOf } from "./exposure.ts";
import { fieldsIn } from "./fields.ts";
import { issuedBy, lifetimeOf } from "./plan.ts";

const DAY_MS = 24 * 3_600_000;

/** These never fail a design, because only the designer can tell whether they apply. */
export const ADVICE: Requirement[] = [
  {
    rule: "WB-29",
    text: "A handle that lasts longer than a day can be found again: a `read` tool returns it, for example in the `columns` of a table.",
    fix: "Add a read tool that lists them, with the handle in the columns of its table.",
    *faults(design) {
      const finders = design.tools.filter(({ effect }) => effect === "read");
      const found = new Set(finders.flatMap((tool) => [...namesFoundBy(tool)]));
      for (const [index, handle] of design.handles.entries()) {
        // Whoever knows a bearer handle can use it, so no tool may list such handles.
        const isLasting = handle.owner !== "bearer" && (lifetimeOf(handle) ?? Infinity) > DAY_MS;
        if (!isLasting || found.has(handle.name)) continue;
        if (!design.tools.some((tool) => issuedBy(tool, [handle]).length > 0)) continue;
        yield [
          ["handles", index],
          `No tool can find a ${handle.name} again, so a new conversation cannot use one.`,
        ];
      }
    },
  },
  {
    rule: "WB-26",
    text: "Each description says more than the name does: what the item gives, and when to use it.",
    fix: "Write a sentence or two: what it gives or changes, and when to choose it.",
    *faults(design) {
      for (const kind of ["tools", "resources", "prompts"] as const) {
        for (const [index, { name, description }] of design[kind].entries()) {
          if (!saysNothing(name, description)) continue;
          yield [
            [kind, index, "description"],
            `The description of ${name} adds nothing to its name.`,
          ];
        }
      }
    },
  },
  {
    rule: "WB-28",
    text: "If tools give the model `private-data` and `untrusted-text`, each tool that `sends-out` has a `confirm` question.",
    fix: "Add a confirm question, limit the destination with an enum, or leave the tool out. If this guess is wrong, state the tools' exposure.",
    *faults(design) {
      const [secrets, stranger] = ["private-data", "untrusted-text"].map((kind) =>
        design.tools.find((tool) => exposureOf(tool, design).includes(kind)),
      );
      const privateSource = secrets?.name ?? privateResource(design);
      if (!privateSource || !stranger) return;
      for (const [tool, path] of toolsOf(design)) {
        if (tool.confirm || !exposureOf(tool, design).includes("sends-out")) continue;
        yield [
          path,
          `${privateSource} gives the model private data, and ${stranger.name} gives it text that a stranger may have written. That text could tell the model to send the data out through ${tool.name}.`,
        ];
      }
    },
  },
];

function privateResource({ resources }: Design): string | undefined {
  return resources.find(({ audience }) => audience === "caller")?.name;
}

/** The names that a tool returns without having been given them. */
function* namesFoundBy(tool: Tool): Generator<string> {
  const given = new Set(
    [...fieldsIn(tool, tool.input)].filter(({ field }) => !field.optional).map(({ name }) => name),
  );
  for (const { name, field } of fieldsIn(tool, tool.output)) {
    // A table with no columns may name them in its description, and a list may hold handles.
    const described = field.type === "table" ? (field.description?.match(/[\w-]+/g) ?? []) : [];
    const listed = field.type === "list" ? [name.replace(/s$/, "")] : [];
    yield* [name, ...described, ...listed].filter((found) => !given.has(found));
  }
}
