wrong:
  - name: every error means legacy
    caughtBy: stays modern after a modern error
    edits:
      - find: "answer && isModern(answer)"
        replace: "answer?.result"
  - name: only method not found means legacy
    caughtBy: falls back after any other error
    edits:
      - find: "answer && isModern(answer)"
        replace: "answer && answer.error?.code !== -32601"
  - name: a silent server is a modern one
    caughtBy: of silence
    edits:
      - find: "answer && isModern(answer)"
        replace: "!answer || isModern(answer)"
  - name: the server always agrees to the version offered
    caughtBy: takes the version that the server gives
    edits:
      - find: "String(result.protocolVersion)"
        replace: '"2025-11-25"'
  - name: the handshake ends with the initialize result
    caughtBy: falls back after any other error
    edits:
      - find: 'await transport.send(notification("notifications/initialized", {}));'
        replace: ""
  - name: the probe's time limit is for the handshake too
    caughtBy: waits for initialize
    edits:
      - find: "await shakeHands(transport)"
        replace: "await within(shakeHands(transport), probeTimeoutMs)"

right:
  - name: the probe is cancelled when its time is up
    edits:
      - find: |
          const probe = ask(transport, "server/discover", { _meta });
          const answer = await within(probe, probeTimeoutMs);
        replace: |
          const signal = AbortSignal.timeout(probeTimeoutMs);
          const answer = await transport
            .request({ jsonrpc: "2.0", id: 0, method: "server/discover", params: { _meta } }, { signal })
            .then(({ message }) => message, (error) => {
              if (!signal.aborted) throw error;
            });
