import type { ChildProcess } from "node:child_process";
import { EventEmitter } from "node:events";
import { lstatSync, symlinkSync } from "node:fs";
import { createInterface } from "node:readline";
import { PassThrough, Writable } from "node:stream";
import { type HostMessage, report } from "../channel.ts";

// A confined process can neither start another nor make a link, so it asks the checker to.

const peers = new Map<number, PassThrough>();
let isConfined = false;

export function waitForOrder(): Promise<Extract<HostMessage, { run: string }>> {
  return new Promise((resolve) => {
    createInterface({ input: process.stdin }).on("line", (line) => {
      const message: HostMessage = JSON.parse(line);
      if ("run" in message) {
        isConfined = message.isConfined;
        resolve(message);
      } else if (message.text === null) peers.get(message.peer)?.end();
      else peers.get(message.peer)?.write(message.text);
    });
  });
}

export function linkFolder(target: string, path: string): void {
  // A junction is the kind of link that Windows makes without special rights.
  if (!isConfined) return symlinkSync(target, path, "junction");
  report({ workbook: "link", target, path });
  const pause = new Int32Array(new SharedArrayBuffer(4));
  while (!lstatSync(path, { throwIfNoEntry: false })) Atomics.wait(pause, 0, 0, 1);
}

/** When confined, a stand-in for `node -e PROGRAM` whose pipes go through the checker. */
export function peerLauncher(): ((command: readonly string[]) => ChildProcess) | undefined {
  if (!isConfined) return undefined;
  return (command) => {
    const peer = peers.size;
    const forward = (text: string | null, done: () => void): void => {
      report({ workbook: "peer-input", peer, text });
      done();
    };
    const stdin = new Writable({
      write: (chunk, _encoding, done) => forward(String(chunk), done),
      final: (done) => forward(null, done),
    });
    const stdout = new PassThrough();
    const child = Object.assign(new EventEmitter(), { stdin, stdout, stdio: [stdin, stdout] });
    stdout.on("end", () => child.emit("close", 0, null));
    peers.set(peer, stdout);
    report({ workbook: "peer-start", peer, program: command.at(-1) ?? "" });
    return child as unknown as ChildProcess;
  };
}
