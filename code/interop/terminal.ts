import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";

/** A shell in a real pseudo-terminal, driven through a tmux server of its own. */
export class Terminal {
  readonly #socket = `mcp-workbook-${randomUUID()}`;

  constructor(cwd: string, { columns = 80, rows = 30, env = {} as NodeJS.ProcessEnv } = {}) {
    const settings = { PS1: "$ ", LANG: "C.UTF-8", ...env };
    const variables = Object.entries(settings).map(([name, value]) => `${name}=${value}`);
    const shell = [
      "env",
      "-u",
      "NO_COLOR",
      "-u",
      "FORCE_COLOR",
      "-u",
      "INIT_CWD",
      ...variables,
      "sh",
    ];
    this.tmux("new-session", "-d", "-x", `${columns}`, "-y", `${rows}`, "-c", cwd, ...shell);
  }

  tmux(...args: string[]): string {
    return execFileSync("tmux", ["-u", "-f", "/dev/null", "-L", this.#socket, ...args], {
      encoding: "utf8",
    });
  }

  press(...keys: string[]): void {
    this.tmux("send-keys", ...keys);
  }

  type(line: string): void {
    this.press("-l", line);
    this.press("Enter");
  }

  screen(withColors = false): string {
    return this.tmux("capture-pane", "-p", ...(withColors ? ["-e"] : []));
  }

  /** Resolves with the screen once it shows the text. */
  async shows(text: string | RegExp): Promise<string> {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
      const screen = this.screen();
      if (typeof text === "string" ? screen.includes(text) : text.test(screen)) return screen;
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
    throw new Error(`The screen never showed ${text}:\n${this.screen()}`);
  }

  close(): void {
    this.tmux("kill-server");
  }
}
