import { fileURLToPath } from "node:url";

let copies = 0;

/** Loads the learner's file afresh, as another replica would: no variable is shared between copies. */
export function loadCopy(file: string, checkUrl: string): Promise<Record<string, unknown>> {
  const path = fileURLToPath(new URL(file, checkUrl)).replaceAll("\\", "/");
  copies += 1;
  return import(/* @vite-ignore */ `${path}?copy=${copies}`);
}

/** For `vi.mock`: the module, minus the helpers that the task asks the learner to write. */
export function withhold(module: object, names: string[]): object {
  const refusals = names.map((name) => [
    name,
    function refuse(): never {
      throw new Error(`This task is to write ${name} yourself, so the library's is withheld.`);
    },
  ]);
  return { ...module, ...Object.fromEntries(refusals) };
}
