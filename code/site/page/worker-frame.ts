import { FRAME_PAGE } from "../frame.ts";
import { ALIVE_EVERY_MS } from "../worker/messages.ts";
import { h } from "./dom.ts";

/** A worker that does nothing else, so it answers for as long as its frame lives. */
const PULSE_SCRIPT = `onmessage = ({ ports: [port] }) => setInterval(() => port.postMessage(0), ${ALIVE_EVERY_MS});`;

/** The page's end of a sandboxed frame, which starts workers that all run one script. */
export class WorkerFrame {
  /** Rejects if the script could not be fetched. */
  readonly ready: Promise<void>;
  hasFailed = false;
  readonly #element = h("iframe", { hidden: true, srcdoc: FRAME_PAGE });
  readonly #pulse = new MessageChannel();
  #hasPulse = false;

  constructor(script: Promise<string>) {
    this.#element.setAttribute("sandbox", "allow-scripts");
    const loaded = new Promise((resolve) => this.#element.addEventListener("load", resolve));
    document.body.append(this.#element);
    this.#pulse.port1.onmessage = () => {
      this.#hasPulse = true;
    };
    this.ready = Promise.all([script, loaded]).then(([text]) => {
      this.#post({ script: PULSE_SCRIPT });
      this.#post({ id: "pulse" }, this.#pulse.port2);
      this.#post({ script: text });
    });
    this.ready.catch(() => {
      this.hasFailed = true;
    });
  }

  startWorker(warmUpRounds: number): { port: MessagePort; end(): void } {
    const [id, { port1, port2 }] = [Math.random(), new MessageChannel()];
    this.#postWhenReady({ id, warmUpRounds }, port2);
    return {
      port: port1,
      end: () => {
        port1.close();
        this.#postWhenReady({ id });
      },
    };
  }

  /** Whether the frame has shown a sign of life since this was last asked. */
  takePulse(): boolean {
    const hadPulse = this.#hasPulse;
    this.#hasPulse = false;
    return hadPulse;
  }

  remove(): void {
    this.#element.remove();
  }

  #postWhenReady(message: object, ...ports: MessagePort[]): void {
    // A failure is reported to whoever waits for `ready`.
    this.ready.then(() => this.#post(message, ...ports)).catch(() => {});
  }

  #post(message: object, ...ports: MessagePort[]): void {
    this.#element.contentWindow?.postMessage(message, "*", ports);
  }
}
