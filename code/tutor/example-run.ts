import type { ChildProcess } from "node:child_process";
import { spawnTypescript } from "../course/example/run.ts";
import { portablePath } from "../course/paths.ts";
import { renderOutput } from "../terminal/markdown.ts";
import { color, safe } from "../terminal/style.ts";
import { wrapLines } from "../terminal/wrap.ts";

const MAX_OUTPUT = 200_000;

/** One run of a lesson's example. */
export class ExampleRun {
  readonly #path: string;
  readonly #child: ChildProcess;
  #output = "";
  #state = "Running";

  constructor(path: string, onEnd: () => void) {
    this.#path = path;
    this.#child = spawnTypescript(path, { stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text: string) => {
        if (this.#output.length > MAX_OUTPUT) this.#child.kill("SIGKILL");
        else this.#output += text;
      });
    }
    this.#child.on("close", (code) => {
      this.#state = code === 0 ? "The output of" : "Something went wrong in";
      onEnd();
    });
    process.on("exit", this.stop);
  }

  readonly stop = (): void => {
    this.#child.removeAllListeners("close").kill("SIGKILL");
    process.off("exit", this.stop);
  };

  render(): string {
    const title = color.cyan(
      wrapLines(`${this.#state} ${portablePath(process.cwd(), this.#path)}`),
    );
    return `${title}\n\n${renderOutput(safe(this.#output.trim()))}`.trimEnd();
  }
}
