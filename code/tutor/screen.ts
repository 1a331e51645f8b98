import { emitKeypressEvents, type Key } from "node:readline";
import { keyLegend } from "../terminal/prompts.ts";
import { color, screenWidth } from "../terminal/style.ts";
import { wrap } from "../terminal/wrap.ts";

export interface Frame {
  header: string;
  /** The scrolling part, as named sections that can be jumped to. */
  sections: Record<string, string | undefined>;
  keys: string[][];
}

const ENTER = "\x1b[?1049h\x1b[?25l";
const LEAVE = "\x1b[?25h\x1b[?1049l";
const CLEAR = "\x1b[H\x1b[2J";

/** The whole terminal: a fixed header, a body that scrolls, and a line of keys. */
export class Screen {
  /** Gets each key that does not scroll. */
  onKey: (key: string) => void = () => {};
  #render: () => Frame = () => ({ header: "", sections: {}, keys: [] });
  #top = 0;
  #pageSize = 1;
  #active = false;

  open(): void {
    emitKeypressEvents(process.stdin);
    this.#activate();
  }

  readonly close = (): void => {
    if (!this.#active) return;
    this.#active = false;
    process.off("exit", this.close);
    process.stdout.off("resize", this.#resize);
    process.stdin.off("keypress", this.#keypress);
    process.stdin.setRawMode(false).pause();
    process.stdout.write(LEAVE);
  };

  /** `render` is called for each redraw, so that a resize wraps the text again. */
  show(render: () => Frame): void {
    this.#render = render;
    this.#top = 0;
    this.draw();
  }

  /** Goes back to the ordinary screen while `action` runs, so that it can show a prompt. */
  async suspend<Value>(action: () => Promise<Value>): Promise<Value> {
    this.close();
    try {
      return await action();
    } finally {
      this.#activate();
      this.draw();
    }
  }

  draw(jumpTo?: string): void {
    if (!this.#active) return;
    const width = screenWidth();
    const { header, sections, keys } = this.#render();
    const body: string[] = [];
    for (const [name, text] of Object.entries(sections)) {
      if (name === jumpTo) this.#top = body.length;
      if (text) body.push(...text.split("\n").concat(""));
    }
    const head = wrap(header, width).split("\n");
    const foot = keyLegend(keys, width).split("\n");
    this.#pageSize = Math.max(1, (process.stdout.rows || 24) - head.length - foot.length - 2);
    this.#top = Math.max(0, Math.min(this.#top, body.length - 1 - this.#pageSize));

    const page = Array.from({ length: this.#pageSize }, (_, row) => body[this.#top + row] ?? "");
    const below = body.length - 1 - this.#top - this.#pageSize;
    const more = below > 0 ? `─ ↓ ${below} more lines: space, arrows ` : "";
    const rule = (label: string): string => color.dim(label.padEnd(width, "─").slice(0, width));
    const lines = [...head, rule(this.#top > 0 ? "─ ↑ " : ""), ...page, rule(more), ...foot];
    // Each line is erased first: erasing after a full line would take its last character.
    process.stdout.write(`\x1b[H${lines.map((line) => `\x1b[2K${line}`).join("\n")}\x1b[0m`);
  }

  #activate(): void {
    this.#active = true;
    process.on("exit", this.close);
    process.stdout.on("resize", this.#resize);
    process.stdin.setRawMode(true).on("keypress", this.#keypress).resume();
    process.stdout.write(ENTER + CLEAR);
  }

  readonly #resize = (): void => this.draw();

  readonly #keypress = (_text: unknown, { name = "", ctrl }: Key): void => {
    if (ctrl && name === "c") process.exit(130);
    const page = Math.max(1, this.#pageSize - 2);
    const moves: Record<string, number> = {
      down: 1,
      j: 1,
      up: -1,
      k: -1,
      space: page,
      pagedown: page,
      b: -page,
      pageup: -page,
      home: Number.MIN_SAFE_INTEGER,
      end: Number.MAX_SAFE_INTEGER / 2,
    };
    const move = moves[name];
    if (move === undefined) return this.onKey(ctrl && name === "d" ? "q" : name);
    this.#top += move;
    this.draw();
  };
}
