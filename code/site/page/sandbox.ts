import { OVER_LIMIT, RUN_LIMITS } from "../../checker/limits.ts";
import { ALIVE, ALIVE_EVERY_MS, type Order, type Report } from "../worker/messages.ts";
import { fetched, pageData } from "./dom.ts";
import { WorkerFrame } from "./worker-frame.ts";

const { assets } = pageData();
/** A loop stops one worker. When memory runs out, the browser ends the whole frame. */
const TICKS_TO_DEATH = 4;
/** The browser sets the limit, so this names none. */
const OUT_OF_MEMORY = OVER_LIMIT.memory.replace(/ \(.*?\)/, "");
const texts = new Map<string, Promise<string>>();

function textOf(path: string): Promise<string> {
  const text = texts.get(path) ?? fetched(path).then((response) => response.text());
  texts.set(path, text);
  text.catch(() => texts.delete(path));
  return text;
}

/**
 * Workers for the learner's code, in a frame that has an origin of its own and no network. So code
 * that got out of the runner's compartment would still not reach this page or its storage.
 */
export class Sandbox {
  readonly isLean: boolean;
  #frame: WorkerFrame | undefined;
  #current: Run | undefined;
  #standby: Run | undefined;

  constructor({ isLean = false } = {}) {
    this.isLean = isLean;
  }

  /** Ends the last run, and gives a worker that has run nothing of the learner's. */
  fresh(): Run {
    this.cancel();
    this.#current = this.#standby ?? this.#newRun(0);
    this.#standby = undefined;
    return this.#current;
  }

  /** Starts the next worker now, so that the next verdict does not wait for it. */
  prepare(): void {
    // The warm-up uses what the lean runner leaves out.
    this.#standby ??= this.#newRun(this.isLean ? 0 : 3);
  }

  cancel(): void {
    // Unfinished code may have ended the frame, and the next answer must not get the blame.
    if (this.#current?.isBusy) this.close();
    else this.#current?.end();
  }

  /** Ends every worker. The next run gets a new frame. */
  close(): void {
    this.#current?.end();
    this.#frame?.remove();
    [this.#frame, this.#standby] = [undefined, undefined];
  }

  #newRun(warmUpRounds: number): Run {
    const { runner, sdk } = this.isLean ? assets.lean : assets;
    if (this.#frame?.hasFailed) this.close();
    this.#frame ??= new WorkerFrame(textOf(runner));
    return new Run(this.#frame, warmUpRounds, sdk, () => this.close());
  }
}

export class Run {
  readonly #frame: WorkerFrame;
  readonly #worker: ReturnType<WorkerFrame["startWorker"]>;
  readonly #sdkPath: string;
  readonly #onStall: () => void;
  #settle: ((report?: Report) => void) | undefined;
  #hasEnded = false;

  constructor(frame: WorkerFrame, warmUpRounds: number, sdkPath: string, onStall: () => void) {
    [this.#frame, this.#sdkPath, this.#onStall] = [frame, sdkPath, onStall];
    this.#worker = frame.startWorker(warmUpRounds);
  }

  get isBusy(): boolean {
    return this.#settle !== undefined;
  }

  /** Gives undefined if the run was ended, or given another order, first. */
  async order<Value>(order: Order): Promise<Report<Value> | undefined> {
    const needsSdk = "job" in order && order.job.needs.includes("sdk");
    const whole = needsSdk
      ? { ...order, job: { ...order.job, packages: await textOf(this.#sdkPath) } }
      : order;
    await this.#frame.ready;
    if (this.#hasEnded) return undefined;
    this.#settle?.();
    return new Promise((resolve) => {
      // Ticks are counted, and not time, so that a laptop's sleep does not look like a loop.
      let [ticks, silentTicks, ticksWithNoPulse] = [0, 0, 0];
      const watchdog = setInterval(() => {
        ticksWithNoPulse = this.#frame.takePulse() ? 0 : ticksWithNoPulse + 1;
        if (++silentTicks * ALIVE_EVERY_MS > RUN_LIMITS.processorMs)
          this.#giveUp(ticksWithNoPulse < TICKS_TO_DEATH ? OVER_LIMIT.processor : OUT_OF_MEMORY);
        else if (++ticks * ALIVE_EVERY_MS > 2 * RUN_LIMITS.runMs) this.#giveUp(OVER_LIMIT.check);
      }, ALIVE_EVERY_MS);
      this.#settle = (report) => {
        clearInterval(watchdog);
        this.#settle = undefined;
        resolve(report as Report<Value> | undefined);
      };
      this.#worker.port.onmessage = ({ data }) => {
        silentTicks = 0;
        if (data !== ALIVE) this.#settle?.(data);
      };
      this.#worker.port.postMessage(whole);
    });
  }

  end(): void {
    this.#hasEnded = true;
    this.#settle?.();
    this.#worker.end();
  }

  #giveUp(stopped: string): void {
    this.#settle?.({ stopped, output: "" });
    this.#onStall();
  }
}
