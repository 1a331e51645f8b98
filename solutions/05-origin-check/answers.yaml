wrong:
  - name: a host that starts like loopback is loopback
    caughtBy: only look like loopback
    edits:
      - find: ".includes(hostname)"
        replace: ".some((name) => hostname.startsWith(name))"
  - name: an origin that starts like a listed one is listed
    caughtBy: differs from the list
    edits:
      - find: "listed.includes(origin)"
        replace: "listed.some((entry) => origin.startsWith(entry))"
  - name: every request has to have an Origin
    caughtBy: no Origin
    edits:
      - find: "origin === undefined ||"
        replace: "origin !== undefined &&"
  - name: null means that there is no origin
    caughtBy: not a URL
    edits:
      - find: "origin === undefined"
        replace: 'origin === undefined || origin === "null"'
  - name: an Origin is always a URL
    caughtBy: not a URL
    edits:
      - find: "if (!URL.canParse(origin)) return false;"
        replace: ""
  - name: an empty list is the same as no list
    caughtBy: in place of loopback
    edits:
      - find: "if (listed)"
        replace: "if (listed?.length)"
  - name: an unknown id is null, as in plain JSON-RPC
    caughtBy: has no id
    edits:
      - find: 'jsonrpc: "2.0",'
        replace: 'jsonrpc: "2.0", id: null,'
  - name: an OPTIONS request is harmless, so it needs no check
    caughtBy: whatever the HTTP method
    edits:
      - find: "origin === undefined"
        replace: 'request.method === "OPTIONS" || origin === undefined'

right:
  - name: an anchored regular expression
    edits:
      - find: "if (!URL.canParse(origin)) return false;"
        replace: 'return /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(origin);'
