- question: |
    A dual-era client probes a stdio server, and gets -32022 with
    `"supported": ["2099-01-01"]`. The client does not speak that version. What
    should it do?
  options:
    - text: Send initialize with 2025-11-25
      why: Only a modern server sends -32022, and a modern error rules the fallback out.
    - text: Report that they share no version
      correct: true
      why: The server is modern and has listed what it speaks. Nothing on the list fits.
    - text: Send the probe again with no version in it
      why: The version key is required, so that request would be malformed.

- question: |
    A client falls back when its probe gets -32601, and waits for as long as it
    takes otherwise. With one legacy stdio server, it hangs at start-up. Why?
  options:
    - text: The server ignores methods that it does not know
      correct: true
      why: Silence is one of the ways in which legacy servers react, so a probe needs a timeout.
    - text: The server is waiting for an Mcp-Session-Id header
      why: stdio has no headers. The process is the session.
    - text: The server answered with a discover result
      why: That would be an answer, and from a modern server.

- question: |
    A legacy client sends a POST with `initialize` to a modern-only server. What
    is the most that the server can do for it?
  options:
    - text: Send -32022, so that it retries as a modern client
      why: A legacy client has no modern mode to switch to.
    - text: Issue a session id, and ignore it later
      why: A modern-only server should never issue one, and the next request would still lack _meta.
    - text: Name its own versions in the error message
      correct: true
      why: The client cannot recover, but its user may read the message and upgrade.

- question: |
    A dual-era stdio server gets `initialize` with the `elicitation` capability.
    Then comes a modern `tools/call` whose `_meta` declares no capabilities, and
    the tool cannot go on without asking. What is the right answer?
  options:
    - text: input_required, since the client declared elicitation
      why: It did so in the handshake. A modern request is judged on its own _meta alone.
    - text: The error -32021, a missing capability
      correct: true
      why: The request is modern, so nothing carries over, and it did not declare elicitation.
    - text: An error, since the process is now legacy
      why: initialize selects legacy for requests with no modern _meta. A server may serve both at once.

- question: |
    You upgrade your client's SDK to a release that supports 2026-07-28. Calls
    to a dual-era server still work. Which era are they using?
  options:
    - text: Modern, since both sides support it
      why: Support is not use. An SDK may stay legacy until you turn negotiation on.
    - text: Whichever LATEST_PROTOCOL_VERSION names
      why: That constant can describe the handshake alone, even in an SDK that speaks both.
    - text: Either, so look at the first message that it sends
      correct: true
      why: A dual-era server accepts both, so success shows nothing. An opening initialize means legacy.
