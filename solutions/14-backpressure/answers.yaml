wrong:
  - name: limiting the work is enough, and the queue can grow
    caughtBy: runs some, queues some
    edits:
      - find: "waiting.size < maxWaiting"
        replace: "true"
  - name: returning a promise holds back the finally
    caughtBy: runs some, queues some
    edits:
      - find: "return await job();"
        replace: "return job();"
  - name: jobs always succeed
    caughtBy: frees the slot of a job that fails
    edits:
      - find: "try { return await job(); } finally { releaseSlot(); }"
        replace: "const value = await job(); releaseSlot(); return value;"
  - name: a woken waiter can take the slot for itself
    caughtBy: lets no newcomer take
    edits:
      - find: "next(); } else { running -= 1; }"
        replace: "next(); } running -= 1;"
      - find: "await waitForSlot(signal);"
        replace: "{ await waitForSlot(signal); running += 1; }"
  - name: rejecting a waiter takes it out of the queue
    caughtBy: drops a waiter that is cancelled
    edits:
      - find: "waiting.delete(resolve);"
        replace: ""
  - name: a cancelled job has stopped
    caughtBy: holds a running job's slot
    edits:
      - find: "return await job();"
        replace: >-
          return await Promise.race([job(), new Promise<never>((_, reject) =>
          signal.addEventListener("abort", () => reject(signal.reason)))]);
  - name: an aborted signal still fires its event
    caughtBy: never starts a job that arrives cancelled
    edits:
      - find: "signal.throwIfAborted();"
        replace: ""

right:
  - name: the job that ends starts the next one itself
    edits:
      - find: "return async (job, signal) => { signal.throwIfAborted();"
        replace: |
          return (job, signal) => new Promise((resolve, reject) => {
            signal.throwIfAborted();
            const start = () => {
              waiting.delete(start);
              running += 1;
              job().then(resolve, reject).finally(() => {
                running -= 1;
                [...waiting][0]?.();
              });
            };
            if (running < maxRunning) return start();
            if (waiting.size >= maxWaiting) throw overloaded();
            waiting.add(start);
            signal.addEventListener("abort", () => {
              if (waiting.delete(start)) reject(signal.reason);
            });
          });
      - find: >-
          if (running < maxRunning) running += 1;
          else if (waiting.size < maxWaiting) await waitForSlot(signal);
          else throw overloaded();
          try { return await job(); } finally { releaseSlot(); } };
        replace: ""
