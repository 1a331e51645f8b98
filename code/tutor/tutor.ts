import { Checker } from "../checker/checker.ts";
import type { Route } from "../course/outline.ts";
import type { Workspace } from "../course/workspace.ts";
import { escapable, pickFromMenu } from "../terminal/prompts.ts";
import { color, progressBar, screenWidth } from "../terminal/style.ts";
import type { Page } from "./page.ts";
import { type Frame, Screen } from "./screen.ts";
import { describeStop, resumeIndex, type Stop, stopsOf } from "./stops.ts";

const NAVIGATION = [
  ["n", "next"],
  ["p", "back"],
  ["l", "list"],
  ["q", "quit"],
];

const ARROWS: Record<string, string> = { right: "n", left: "p" };

/** Walks the learner through the steps of their route, until they quit. */
export class Tutor {
  readonly #workspace: Workspace;
  #stops: Stop[];
  readonly #screen = new Screen();
  readonly #checker = new Checker({ standby: true });
  #index: number;
  #page: Page | undefined;
  #notice = "";

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    workspace.progress.onWarning = (warning) => {
      this.#notice = warning;
    };
    this.#stops = stopsOf(workspace);
    this.#index = resumeIndex(workspace, this.#stops);
  }

  async run(): Promise<void> {
    this.#screen.open();
    try {
      await new Promise<void>((resolve, reject) => {
        // Keys wait their turn, so that typing ahead cannot start two pages at once.
        let handling = this.#goTo(this.#index).catch(reject);
        this.#screen.onKey = (key) => {
          handling = handling
            .then(() => (key === "return" ? this.#menu() : (ARROWS[key] ?? key)))
            .then((action) => (action === "q" ? resolve() : this.#press(action)))
            .catch(reject);
        };
      });
    } finally {
      this.#page?.leave?.();
      this.#screen.close();
      await this.#checker.close();
    }
  }

  async #menu(): Promise<string> {
    const ask = () => pickFromMenu("What next? (Esc goes back)", this.#keys(true));
    return (await this.#screen.suspend(ask)) ?? "";
  }

  #keys(isMenu = false): string[][] {
    const own = Object.entries(this.#page?.actions ?? {}).filter(
      ([, { isInMenuOnly }]) => isMenu || !isInMenuOnly,
    );
    return [...own.map(([key, { label }]) => [key, label]), ...NAVIGATION];
  }

  async #press(key: string): Promise<void> {
    this.#notice = "";
    if (key === "n") await this.#next();
    else if (key === "p") await this.#goTo(Math.max(0, this.#index - 1));
    else if (key === "l") await this.#pickFromList();
    else await this.#page?.actions?.[key]?.run();
  }

  async #next(): Promise<void> {
    if (this.#index + 1 < this.#stops.length) return this.#goTo(this.#index + 1);
    const open = this.#workspace.currentExercise();
    this.#notice = open
      ? "That was the last step. This exercise is still open."
      : `That was the last step${this.#workspace.isAssignment ? "" : " of this route"}, and no exercise is left. Well done.`;
    const index = this.#stops.findIndex(({ key }) => key === `exercise ${open?.id}`);
    await this.#goTo(index === -1 ? this.#index : index);
  }

  async #goTo(index: number): Promise<void> {
    const stop = this.#stops[index];
    if (!stop) return;
    this.#page?.leave?.();
    this.#index = index;
    const page = await this.#pageFor(stop);
    this.#page = page;
    this.#screen.show(() => this.#frame(stop, page));
    // The welcome page is never saved as the place, so a learner can look at the routes and resume.
    if (stop.kind !== "welcome") this.#workspace.position = stop.key;
    if (this.#notice) this.#screen.draw();
  }

  #take(route: Route): Promise<void> {
    this.#workspace.route = route;
    this.#stops = stopsOf(this.#workspace);
    return this.#goTo(Math.max(1, resumeIndex(this.#workspace, this.#stops)));
  }

  async #pageFor(stop: Stop): Promise<Page> {
    const context = { workspace: this.#workspace, screen: this.#screen };
    if (stop.kind === "welcome") {
      return (await import("./welcome-page.ts")).welcomePage(context, (route) => this.#take(route));
    }
    if (stop.kind === "reading")
      return (await import("./reading-page.ts")).readingPage(stop, context);
    const { exercisePage } = await import("./exercise-page.ts");
    return exercisePage(stop.exercise, context, this.#checker);
  }

  #frame(stop: Stop, page: Page): Frame {
    const lines = [
      ...this.#place(stop),
      page.status?.(),
      this.#notice && color.yellow(this.#notice),
    ];
    const header = lines.filter(Boolean).join("\n");
    return { header, sections: page.sections(), keys: [...this.#keys(), ["Enter", "menu"]] };
  }

  #place(stop: Stop): string[] {
    const { lesson } = stop;
    if (!lesson) return [color.bold("Welcome to mcp-workbook")];
    const pages = this.#stops.filter((each) => each.lesson === lesson);
    const title = color.bold(`${lesson.folder.slice(0, 2)} ${lesson.title}`);
    const { passed, total } = this.#workspace.tally();
    const { route } = this.#workspace;
    const label = route === "full" ? "exercises" : `${route} exercises`;
    return [
      `${title} · ${stop.kind === "exercise" ? "exercise · " : ""}${pages.indexOf(stop) + 1}/${pages.length}`,
      `${progressBar(passed, total, screenWidth() - label.length - 1)} ${label}`,
    ];
  }

  async #pickFromList(): Promise<void> {
    const { search } = await import("@inquirer/prompts");
    const choices = this.#stops.flatMap((stop, value) => {
      if (stop.kind === "reading" && !stop.opensStep) return [];
      const name = describeStop(this.#workspace, stop);
      const words = `${name} ${stop.title} ${stop.lesson?.id ?? ""}`.toLowerCase();
      return { name: name.slice(0, screenWidth() - 3), value, words };
    });
    const source = (term = ""): typeof choices => {
      const typed = term.toLowerCase().split(/\s+/);
      return choices.filter(({ words }) => typed.every((word) => words.includes(word)));
    };
    const message = "Go to (type to search, * is core, Esc goes back)";
    const pageSize = Math.max(3, (process.stdout.rows || 24) - 6);
    const index = await this.#screen.suspend(() =>
      escapable((context) => search({ message, source, pageSize }, context)),
    );
    if (index !== undefined) await this.#goTo(index);
  }
}
