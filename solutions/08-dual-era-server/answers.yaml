wrong:
  - name: after initialize, every request is legacy
    caughtBy: lends nothing from the handshake
    edits:
      - find: "if (MetaKey.protocolVersion in meta || MetaKey.clientCapabilities in meta)"
        replace: "if (!clientInfo && MetaKey.protocolVersion in meta)"
  - name: any _meta makes a request modern
    caughtBy: gives a legacy request the _meta
    edits:
      - find: "MetaKey.protocolVersion in meta || MetaKey.clientCapabilities in meta"
        replace: "params._meta"
  - name: the server echoes whatever version is offered
    caughtBy: answers initialize with a version
    edits:
      - find: "shared ?? LEGACY_VERSIONS[0]"
        replace: "params.protocolVersion"
  - name: a request with no _meta is legacy, handshake or not
    caughtBy: until this process is initialized
    edits:
      - find: "if (!clientInfo) return modern(request);"
        replace: ""

right:
  - name: the request is changed in place
    edits:
      - find: "return modern({ ...request, params: { ...params, _meta } });"
        replace: "request.params = Object.assign(params, { _meta }); return modern(request);"
