import { color } from "../terminal/style.ts";
import { wrap } from "../terminal/wrap.ts";
import type { ProxyName } from "./cluster.ts";

export interface Observation {
  claim: string;
  holds: boolean;
}

export const REPLICA_NAMES = "ABCD";

/** What a lab tells its reader. Each claim comes from what was measured, and can turn out false. */
export class Lab {
  readonly proxy: ProxyName;
  readonly observations: Observation[] = [];
  readonly print: (line: string) => void;

  constructor(proxy: ProxyName, print: (line: string) => void) {
    this.proxy = proxy;
    this.print = print;
  }

  heading(title: string): void {
    this.print(`\n${color.bold(`── ${title} ──`)}`);
  }

  say(text: string): void {
    this.print(wrap(text));
  }

  /** One request, with a dot under the replica that served it. */
  draw(replica: number, size: number, text: string): void {
    const lanes = [...REPLICA_NAMES.slice(0, size)].map((name, index) =>
      index === replica ? color.cyan(`[${name}]`) : color.dim(" · "),
    );
    this.print(`  ${lanes.join("")}  ${text}`);
  }

  observe(claim: string, holds: boolean): void {
    this.observations.push({ claim, holds });
    const mark = holds ? color.green("✓ ") : color.red("✗ Not as expected: ");
    this.print(wrap(mark + claim, undefined, "", "  "));
  }
}
