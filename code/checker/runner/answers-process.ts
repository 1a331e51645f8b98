import { exitMessage } from "../limits.ts";
import { answersHrtime } from "./clock.ts";

type Action = (...args: unknown[]) => void;

/** The host's own `process`. A check can replace its streams, so they are read at each use. */
interface HostProcess {
  stdin: unknown;
  stdout: unknown;
  stderr: unknown;
  nextTick(action: Action, ...args: unknown[]): void;
}

/** `process`, as an answer sees it in any host. `stop` ends the run with this reason. */
export function processFor(
  host: HostProcess,
  stop: (reason: string) => never,
): Record<string, unknown> {
  const own = {
    argv: ["node", "check"],
    env: {},
    get stdin() {
      return host.stdin;
    },
    get stdout() {
      return host.stdout;
    },
    get stderr() {
      return host.stderr;
    },
    uptime: () => performance.now() / 1000,
    hrtime: answersHrtime(),
    nextTick: (action: Action, ...args: unknown[]) => host.nextTick(action, ...args),
    emitWarning: (warning: unknown) => console.warn(`${warning}`),
    exit: (code: unknown = 0) => stop(exitMessage(code)),
    // No signal or exit reaches an answer, so a listener is accepted and never called.
    on: () => own,
    once: () => own,
    off: () => own,
  };
  return own;
}
