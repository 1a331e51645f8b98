// Starts a runner process from its bundle, with V8's compiled code from an earlier start if there is any.
const { existsSync, readFileSync } = require("node:fs");
const { Script } = require("node:vm");
const { Worker } = require("node:worker_threads");

// The parent names itself here, because it may be gone before this process can ask who started it.
const limits = JSON.parse(process.argv[2]);
const jobsStarted = new Int32Array(new SharedArrayBuffer(4));

// A thread of its own, because an endless loop lets nothing else run on the main one.
const workerData = { ...limits, jobsStarted };
new Worker(`(${watch})()`, { eval: true, workerData, stdout: true, stderr: true }).unref();

function watch() {
  const { processorMs, memoryBytes, jobsStarted, parent } =
    require("node:worker_threads").workerData;
  const usedMs = ({ user, system } = process.cpuUsage()) => (user + system) / 1000;
  Atomics.wait(jobsStarted, 0, 0);
  let [job, atStart] = [0, 0];
  for (;;) {
    Atomics.wait(jobsStarted, 0, job, 25);
    if (job !== Atomics.load(jobsStarted, 0))
      [job, atStart] = [Atomics.load(jobsStarted, 0), usedMs()];
    const over =
      usedMs() - atStart > processorMs
        ? "processor"
        : process.memoryUsage.rss() > memoryBytes && "memory";
    if (!over && isAlive(parent)) continue;
    try {
      if (over) require("node:fs").writeSync(2, `\nover the limit: ${over}\n`);
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  }

  function isAlive(pid) {
    try {
      return process.ppid === pid && process.kill(pid, 0);
    } catch {
      return false;
    }
  }
}

// Small buffers would otherwise be parts of one large one, which an answer could read and change.
Buffer.poolSize = 0;

const cachePath = `${__dirname}/code-cache`;
const source = readFileSync(`${__dirname}/main.cjs`, "latin1");
const script = new Script(source, {
  filename: "runner",
  cachedData: existsSync(cachePath) ? readFileSync(cachePath) : undefined,
});
script.runInThisContext()(require, {
  codeCache: () => script.createCachedData(),
  startLimits() {
    Atomics.add(jobsStarted, 0, 1);
    Atomics.notify(jobsStarted, 0);
  },
});
