import { ruleById } from "../course/rules.ts";
import type { WireEvent } from "../mcp/client/index.ts";
import { escapable, keyLegend, pickFromMenu, readKey } from "../terminal/prompts.ts";
import { color, screenWidth } from "../terminal/style.ts";
import { transcript } from "../terminal/transcript.ts";
import { wrap } from "../terminal/wrap.ts";
import { curlCommand } from "./curl.ts";
import {
  type Draft,
  FAULTS,
  type Fault,
  faultsFor,
  OUTCOMES,
  type Outcome,
  outcomeOf,
} from "./faults.ts";
import { type Sandbox, startSandbox } from "./sandbox.ts";

export async function play(): Promise<void> {
  const { select } = await import("@inquirer/prompts");
  const sandbox = await startSandbox();
  console.log(wrap(`A helpdesk server is running at ${sandbox.url}. Esc leaves.`));
  const predict = (): Promise<Outcome> =>
    select({
      message: "What will come back?",
      choices: OUTCOMES.map((value) => ({ name: value.name, value })),
    });
  const choices = Object.entries(sandbox.requests).map(([name, value]) => ({ name, value }));
  try {
    for (;;) {
      console.log();
      const make = await escapable((context) =>
        select({ message: "Pick a request", choices }, context),
      );
      if (!make) return;
      const draft = await make();
      const faults = faultsFor(draft);
      const keys = [...faults.map(({ key, name }) => [key, name]), ["q", "quit"]];
      const legend = keyLegend([...keys, ["Enter", "menu"]], screenWidth());
      console.log(`${color.bold("What will you break?")}\n${legend}`);
      const pressed = await readKey([...faults.map((fault) => fault.key), "q", "escape", "return"]);
      const key = pressed === "return" ? await pickFromMenu("Break", keys) : pressed;
      const fault = faults.find((candidate) => candidate.key === key);
      if (!fault) return;
      await demonstrate(sandbox, draft, fault, predict);
    }
  } finally {
    await sandbox.close();
  }
}

/** With no terminal to ask in: every fault once, on the first request that it fits. */
export async function tour(): Promise<void> {
  const sandbox = await startSandbox();
  const drafts = await Promise.all(Object.values(sandbox.requests).map((make) => make()));
  for (const fault of FAULTS) {
    const draft = drafts.find((candidate) => faultsFor(candidate).includes(fault));
    if (draft) await demonstrate(sandbox, draft, fault);
  }
  await sandbox.close();
}

async function demonstrate(
  sandbox: Sandbox,
  draft: Draft,
  fault: Fault,
  predict?: () => Promise<Outcome>,
): Promise<void> {
  const events: WireEvent[] = [];
  const reply = await sandbox.send(fault.apply(draft), (event) => events.push(event));
  const [sent, ...received] = events as [WireEvent, ...WireEvent[]];
  const show = transcript(console.log);

  console.log(`\n${color.bold(`── Fault: ${fault.name} ──`)}\n${curlCommand(sent)}\n`);
  show(sent);
  const guess = await predict?.();
  for (const event of received) show(event);

  const actual = outcomeOf(reply);
  const score = guess && (guess === actual ? color.green("Right. ") : color.red("Not quite. "));
  const { id, level, line, specUrl } = ruleById(fault.rule);
  console.log(
    `\n${wrap(`${score ?? ""}The answer was ${actual?.name ?? reply.status}. ${fault.explanation}`)}`,
  );
  console.log(color.dim(`${wrap(`${id} (${level}): ${line}`)}\n${specUrl}`));
}
