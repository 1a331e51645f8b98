wrong:
  - name: removing the cache is enough
    caughtBy: overlap
    edits:
      - find: "const total = await counts.increment(countId, quantity);"
        replace: |-
          const total = count.total + quantity;
          await counts.set(countId, { ...count, total });
  - name: an atomic write makes the cache safe
    caughtBy: same total on every replica
    edits:
      - find: "const UNKNOWN_COUNT ="
        replace: "const recent = new Map<string, Count>();\nconst UNKNOWN_COUNT ="
      - find: "const count = await counts.get(countId);"
        replace: |-
          const count = recent.get(countId) ?? (await counts.get(countId));
          if (count) recent.set(countId, count);
  - name: the earlier read is good enough for the answer
    caughtBy: overlap
    edits:
      - find: "return structured({ total });"
        replace: "return structured({ total: count.total + quantity });"
  - name: a lock in the process covers every replica
    caughtBy: overlap
    edits:
      - find: "const UNKNOWN_COUNT ="
        replace: "let queue = Promise.resolve(0);\nconst UNKNOWN_COUNT ="
      - find: "const total = await counts.increment(countId, quantity);"
        replace: |-
          queue = queue.then(async () => {
            const sum = ((await counts.get(countId))?.total ?? 0) + quantity;
            await counts.set(countId, { ...count, total: sum });
            return sum;
          });
          const total = await queue;
  - name: increment needs no lookup first
    caughtBy: still refuses
    edits:
      - find: |-
          const count = await findOwn(countId, caller);
          if (!count) return toolError(UNKNOWN_COUNT);
        replace: ""
