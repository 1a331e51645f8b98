wrong:
  - name: _meta belongs to the protocol alone
    caughtBy: keeps the caller's own keys
    edits:
      - find: "...metaOf(params),"
        replace: ""
  - name: the caller's keys win
    caughtBy: replaces stale protocol keys
    edits:
      - find: "...metaOf(params),"
        replace: ""
      - find: "client.info,"
        replace: "client.info, ...metaOf(params),"
  - name: _meta goes beside params
    caughtBy: states the version and the capabilities
    edits:
      - find: "params: { ...params, _meta },"
        replace: "params, _meta,"
  - name: a shallow copy protects the caller's _meta
    caughtBy: leaves the caller's objects alone
    edits:
      - find: "{ ...params, _meta }"
        replace: "{ ...params, _meta: Object.assign(metaOf(params), _meta) }"
  - name: the time makes a unique id
    caughtBy: gives each request a new id
    edits:
      - find: "randomUUID(),"
        replace: "Date.now(),"
  - name: any random number is an id
    caughtBy: gives each request a new id
    edits:
      - find: "randomUUID(),"
        replace: "Math.random(),"
  - name: there is only one version
    caughtBy: states the version and the capabilities
    edits:
      - find: "client.version"
        replace: '"2026-07-28"'

right:
  - name: a deep copy is written to
    edits:
      - find: "const _meta = {"
        replace: "const copy = structuredClone(params); const _meta = {"
      - find: "...metaOf(params),"
        replace: ""
      - find: "{ ...params, _meta }"
        replace: "Object.assign(copy, { _meta: Object.assign(metaOf(copy), _meta) })"
  - name: ids come from a counter
    edits:
      - find: "export function"
        replace: "let nextId = 0; export function"
      - find: "randomUUID(),"
        replace: "nextId++,"
