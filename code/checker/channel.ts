// What a worker and the checker say to each other, beside vitest's own messages. A worker sends
// by IPC, and is answered on its stdin, a line each.

export type WorkerEvent =
  | { workbook: "started" }
  | { workbook: "exit"; code: unknown }
  | { workbook: "child"; pid: number; running: boolean }
  | HostRequest;

/** What a confined worker cannot do for itself. Learner code can send these too. */
export type HostRequest =
  | { workbook: "link"; target: string; path: string }
  | { workbook: "peer-start"; peer: number; program: string }
  | { workbook: "peer-input"; peer: number; text: string | null };

export type HostMessage =
  { run: string; isConfined: boolean } | { peer: number; text: string | null };

const send = process.send?.bind(process);

export function report(event: WorkerEvent): void {
  send?.(event);
}
