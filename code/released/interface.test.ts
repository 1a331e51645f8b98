import { expect, test } from "vitest";
import { createProgram } from "../cli/program.ts";
import { recorded } from "./fixtures.suite.ts";

test.each(Object.entries(recorded("interface", "names.json")))(
  "%s has each name that the pages and exercises of release 0.1 show",
  async (specifier, names) => {
    const exported = await import(specifier);
    expect(names.filter((name) => exported[name] === undefined)).toEqual([]);
  },
);

const program = createProgram([]);

test.each(recorded("interface", "commands.json").map((each) => [each.path.join(" "), each]))(
  "the command %s takes the arguments and options of release 0.1, with the same defaults",
  (name, { path, arguments: count, options }) => {
    const command = path.reduce(
      (parent, word) => parent.commands.find((each) => each.name() === word),
      program,
    );
    expect(command.registeredArguments.length).toBeGreaterThanOrEqual(count);
    expect(command.registeredArguments.slice(count).filter(({ required }) => required)).toEqual([]);

    // The name of an option's value is only a word in the help.
    const form = (flags) => flags.replace(/<.+>/, "<>");
    const today = new Map(command.options.map((option) => [form(option.flags), option]));
    for (const { flags, defaultValue } of options) {
      expect([...today.keys()]).toContain(form(flags));
      // `serve` picks this default itself. The recorded runs of `serve --stdio` test it.
      if (`${name} ${flags}` !== "serve --server <name>")
        expect(today.get(form(flags)).defaultValue, flags).toEqual(defaultValue);
      today.delete(form(flags));
    }
    expect([...today.values()].filter(({ mandatory }) => mandatory)).toEqual([]);
  },
);
