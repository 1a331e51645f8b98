wrong:
  - name: any result with hints can be cached
    caughtBy: never caches a tool call
    edits:
      - find: "!CACHEABLE.has(method) || isRetry"
        replace: "isRetry"
  - name: the method is enough for a key
    caughtBy: keeps methods and params apart
    edits:
      - find: "canonicalJson([method, params])"
        replace: "method"
  - name: a result is still fresh at exactly ttlMs
    caughtBy: goes stale at exactly
    edits:
      - find: "now() < entry"
        replace: "now() <= entry"
  - name: the lifetime starts when the request is sent
    caughtBy: counts from the arrival
    edits:
      - find: "const result = await"
        replace: "const sentAt = now(); const result = await"
      - find: "now() + ttlMs"
        replace: "sentAt + ttlMs"
  - name: no ttlMs means no expiry
    caughtBy: missing ttlMs
    edits:
      - find: "ttlMs = 0"
        replace: "ttlMs = Infinity"
  - name: whatever is not private is public
    caughtBy: a result with no scope
    edits:
      - find: 'cacheScope === "public"'
        replace: 'cacheScope !== "private"'
  - name: a result fetched with no token is public
    caughtBy: keeps a private result
    edits:
      - find: "[method, params]"
        replace: "{ method, params }"
      - find: "[method, params, token]"
        replace: "{ method, params, token }"
  - name: a retry is safe to cache under its own params
    caughtBy: never caches a retry
    edits:
      - find: "|| isRetry"
        replace: ""

right:
  - name: results that are stale at once are not stored, and the rest are copied
    edits:
      - find: 'if (resultType === "complete")'
        replace: 'if (resultType === "complete" && ttlMs > 0)'
      - find: "{ result, freshUntil: now()"
        replace: "{ result: structuredClone(result), freshUntil: now()"
  - name: the shared entry is tried first
    edits:
      - find: "fresh(privateKey) ?? fresh(publicKey)"
        replace: "fresh(publicKey) ?? fresh(privateKey)"
