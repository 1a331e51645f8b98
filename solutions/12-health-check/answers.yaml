wrong:
  - name: any 404 means that discover is missing
    caughtBy: does not guess from the status
    edits:
      - find: "code === ErrorCode.MethodNotFound"
        replace: "code === ErrorCode.MethodNotFound || status === 404"
  - name: any 400 means the wrong version
    caughtBy: does not guess from the status
    edits:
      - find: "code === ErrorCode.UnsupportedProtocolVersion"
        replace: "status === 400"
  - name: a 200 is healthy
    caughtBy: wants both a 200 and a discover result
    edits:
      - find: "const versions ="
        replace: 'if (status === 200) return "healthy"; const versions ='
  - name: a 401 has a JSON-RPC body
    caughtBy: knows a 401 by its status
    edits:
      - find: "status === 401"
        replace: "status === 401 && message"
  - name: the health path is beside the endpoint
    caughtBy: asks the plain path first
    edits:
      - find: 'new URL("/healthz", url)'
        replace: 'new URL("healthz", url)'
  - name: a GET cannot hang
    caughtBy: reports down when GET
    edits:
      - find: "{ signal, redirect:"
        replace: "{ redirect:"
  - name: fetch gives the status of the path that it was asked for
    caughtBy: does not follow a redirect
    edits:
      - find: ', redirect: "manual"'
        replace: ""
  - name: discover needs no token
    caughtBy: sends the token to the endpoint only
    edits:
      - find: "await discover(url, options)"
        replace: "await discover(url, { signal })"

right:
  - name: the body of the plain reply is cancelled, not read
    edits:
      - find: "await plain.arrayBuffer();"
        replace: "await plain.body?.cancel();"
