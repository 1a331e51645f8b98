import type { Job } from "../../checker/runner/job.ts";
import { isObject, type JsonObject } from "../../mcp/protocol/messages.ts";
import { say } from "../wording.ts";
import { button, byId, fill, h } from "./dom.ts";
import { type Run, Sandbox } from "./sandbox.ts";

const words = say.server;
const MAX_SHOWN = 50_000;
const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}`.slice(0, MAX_SHOWN);

/** Shows the tools of the learner's server, and calls them. The server lasts until the code changes. */
export function serverPanel(launcher: string, currentJob: () => Job): { restart(): void } {
  const sandbox = new Sandbox();
  const panel = byId<HTMLDetailsElement>("server");
  const [method, params] = [byId<HTMLInputElement>("method"), byId<HTMLTextAreaElement>("params")];
  const [tools, reply] = [byId("tools"), byId("reply")];
  let run: Run | undefined;

  async function request(
    name: string,
    parameters: JsonObject,
    into: HTMLElement,
  ): Promise<JsonObject | undefined> {
    const report = await run?.order<JsonObject>({
      kind: "request",
      method: name,
      params: parameters,
    });
    if (report)
      fill(
        into,
        h(
          "pre",
          {},
          report.stopped ?? json(report.value),
          report.output && `\n\n${report.output.slice(0, MAX_SHOWN)}`,
        ),
      );
    return isObject(report?.value?.result) ? report.value.result : undefined;
  }

  function prepare(parameters: JsonObject): void {
    [method.value, params.value] = ["tools/call", json(parameters)];
    params.focus();
  }

  function toolView({ name, description, inputSchema }: JsonObject): HTMLElement {
    return h(
      "div",
      { className: "tool" },
      h("p", {}, h("code", {}, `${name}`), " ", `${description ?? words.noDescription}`),
      h("details", {}, h("summary", {}, words.schema), h("pre", {}, json(inputSchema))),
      button(words.use(`${name}`), () => prepare({ name, arguments: sampleOf(inputSchema) })),
    );
  }

  async function restart(): Promise<void> {
    if (!panel.open) return;
    const job = currentJob();
    run = sandbox.fresh();
    const report = await run.order({
      kind: "serve",
      job: { ...job, answer: { ...job.answer, "launch.ts": launcher } },
    });
    if (!report) return;
    if (report.stopped) return void fill(tools, h("pre", {}, report.stopped));
    const listed = (await request("tools/list", {}, tools))?.tools;
    if (Array.isArray(listed))
      fill(
        tools,
        listed.length > 0 ? listed.slice(0, 100).filter(isObject).map(toolView) : words.none,
      );
  }

  function openIfLinked(): void {
    if (location.hash !== "#server") return;
    panel.open = true;
    panel.scrollIntoView({ block: "nearest" });
  }

  panel.ontoggle = restart;
  openIfLinked();
  addEventListener("hashchange", openIfLinked);
  // A second click on the same link changes no hash.
  byId("to-server").onclick = () => {
    panel.open = true;
  };
  byId("request").onsubmit = async (event) => {
    event.preventDefault();
    let sent: JsonObject;
    try {
      sent = { ...JSON.parse(params.value) };
    } catch (error) {
      return void fill(reply, words.notJson((error as Error).message));
    }
    const { resultType, inputRequests, requestState } =
      (await request(method.value, sent, reply)) ?? {};
    reply.scrollIntoView({ block: "nearest" });
    if (resultType !== "input_required") return;
    const answers = Object.entries(isObject(inputRequests) ? inputRequests : {}).map(
      ([key, asked]) => [
        key,
        { action: "accept", content: sampleOf(Object(asked).params?.requestedSchema) },
      ],
    );
    params.value = json({ ...sent, inputResponses: Object.fromEntries(answers), requestState });
    reply.prepend(h("p", {}, words.asks));
  };
  return { restart };
}

/** A value of the right shape, for the learner to fill in. */
function sampleOf(schema: unknown, depth = 0): unknown {
  if (!isObject(schema) || depth > 5) return undefined;
  const { type, properties, enum: choices } = schema;
  if (Array.isArray(choices)) return choices[0];
  if (!isObject(properties))
    return (
      { string: "", integer: 1, number: 1, boolean: true, array: [], object: {} }[`${type}`] ?? null
    );
  return Object.fromEntries(
    Object.entries(properties).map(([name, each]) => [name, sampleOf(each, depth + 1)]),
  );
}
