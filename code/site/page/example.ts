import { yaml } from "@codemirror/lang-yaml";
import { EXAMPLE_FILE, type ExampleData } from "../data.ts";
import { say } from "../wording.ts";
import { button, fetched, fill, h, pageData } from "./dom.ts";
import { savedEditor } from "./editor.ts";
import { Sandbox } from "./sandbox.ts";

const words = say.example;
const MAX_SHOWN = 100_000;
const SECTION_HEADING = /^(── .+ ──)$/m;

export interface ExampleBench {
  element: HTMLElement;
  /** Opens one file. The next run scrolls its output to `part`. */
  show(file: string, part?: string): void;
}

/** An editor for each file of a lesson's example, and the output of its last run. */
export function exampleBench(lessonId: string, { files, needsSdk }: ExampleData): ExampleBench {
  const sandbox = new Sandbox();
  const output = h("pre", { className: "output", role: "log", tabIndex: 0, hidden: true });
  output.ariaLabel = words.output;
  let modules: string | undefined;
  let wantedPart: string | undefined;

  const tabs = Object.entries(files).map(([name, original]) => ({
    name,
    tab: button(name, () => open(name)),
    editor: savedEditor({
      path: `lessons/${lessonId}/${name}`,
      original,
      language: name.endsWith(".yaml") ? yaml() : undefined,
      actions: [Object.assign(button(words.run, run), { className: "primary" })],
    }),
  }));

  function open(file: string): void {
    for (const { name, tab, editor } of tabs) {
      editor.element.hidden = name !== file;
      tab.ariaPressed = `${name === file}`;
    }
  }

  async function run(): Promise<void> {
    fill(output, words.running).hidden = false;
    const job = {
      file: EXAMPLE_FILE,
      answer: Object.fromEntries(tabs.map(({ name, editor }) => [name, editor.text()])),
      checks: "",
      needs: needsSdk ? ["sdk" as const] : [],
      withholds: {},
    };
    try {
      modules ??= await (await fetched(pageData().assets.examples)).text();
      const report = await sandbox.fresh().order({ kind: "example", job, modules });
      if (report) print(report.output.slice(0, MAX_SHOWN).trim(), report.stopped);
    } catch {
      print("", say.notLoaded);
    }
  }

  function print(text: string, fault?: string): void {
    const pieces = text
      .split(SECTION_HEADING)
      .map((piece, at) => h(at % 2 ? "b" : "span", {}, piece));
    const ending = fault ? h("div", { className: "failed" }, fault) : undefined;
    fill(output, text ? pieces : !fault && words.silent, ending);
    const wanted = pieces.find(({ textContent }) => textContent === `── ${wantedPart} ──`);
    output.scrollTop = (wanted ?? ending)?.offsetTop ?? 0;
    output.scrollIntoView({ block: "nearest" });
  }

  open(EXAMPLE_FILE);
  const choice = h(
    "div",
    { className: "actions", role: "group", ariaLabel: words.files },
    tabs.map(({ tab }) => tab),
  );
  return {
    element: h(
      "div",
      { className: "example" },
      tabs.length > 1 && choice,
      tabs.map(({ editor }) => editor.element),
      output,
    ),
    show(file, part) {
      wantedPart = part;
      open(file);
    },
  };
}
