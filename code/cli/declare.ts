import { type Command, InvalidArgumentError } from "@commander-js/extra-typings";

export function integer(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It has to be a whole number from ${min} to ${max}.`);
  };
}

export function seconds(min: number): (text: string) => number {
  return (text) => {
    if (text.trim() !== "" && Number(text) >= min && Number(text) <= 86_400) return Number(text);
    throw new InvalidArgumentError(`It has to be a number of seconds from ${min} to 86400.`);
  };
}

/** Loads a command's code when it runs. `run` gets its arguments and options, and may give an exit status. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<{ run: (...args: Args) => unknown }>,
) {
  return async (...args: Args): Promise<void> => {
    const status = await (await load()).run(...args);
    if (typeof status === "number") process.exitCode = status;
  };
}

/** `web` and `site` pick their content in the same way. */
export function siteCommand(program: Command, name: string) {
  return program
    .command(name)
    .option("--assignment <dir>", "only what this folder, which init made, has")
    .option("--lessons <numbers>", "only these lessons")
    .option("--exercises <ids>", "only these exercises, with their lessons")
    .option("--no-solutions", "leave out solutions and the answers to questions");
}
