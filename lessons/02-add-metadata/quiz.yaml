- question: |
    On one stdio connection, a client sends a request with a full `_meta`, and
    then one with no `_meta`. What does the second get?
  options:
    - text: A result, since the server knows this client by now
      why: A server must not take the version or the capabilities from an earlier request, even on stdio.
    - text: The error -32602, since it is malformed
      correct: true
      why: Each request is judged alone, and this one lacks both required keys.
    - text: The error -32022, for its version
      why: That code is for a version that was stated and is not served. This request stated none.

- question: |
    A request's `_meta` has a supported version, `{}` as its capabilities, and
    no `clientInfo`. The server answers -32602, "clientInfo is required". Who
    is at fault?
  options:
    - text: The server, for demanding an optional key
      correct: true
      why: A client should name itself, but only the version and the capabilities are required.
    - text: The client, for declaring no capabilities
      why: An empty object is valid. It says that the client has no optional features.
    - text: The client, for sending a malformed request
      why: Both required keys are there, so the request is well formed.

- question: |
    A client speaks the made-up versions `2099-01-01` and `2098-01-01`. It
    sends the first, and gets -32022 with `"supported": ["2026-07-28"]`. What
    should it do next?
  options:
    - text: Retry with 2026-07-28, as the server asks
      why: The client does not speak that version, so it would be promising rules that it cannot follow.
    - text: Retry with 2098-01-01
      why: The server has listed what it serves, and that version is not in the list.
    - text: Tell its user that no version is shared
      correct: true
      why: A retry needs a version on both lists. With none, the useful thing is a clear error.

- question: |
    An application puts `traceparent` in the `_meta` of each call. The calls
    succeed, but the server never sees that key. What is the likely cause?
  options:
    - text: The client replaces _meta when it adds its own keys
      correct: true
      why: The required keys arrive, so nothing fails. The client has to merge them into the _meta that it was given.
    - text: Only keys with the prefix io.modelcontextprotocol/ can be sent
      why: That prefix is reserved for MCP, but _meta is open to other keys.
    - text: The key was not declared in a handshake
      why: There is no handshake, and _meta keys need no declaration.

- question: |
    A server restarts between two of a client's requests. What does the client
    have to send before the second one?
  options:
    - text: An initialize request, to open a new session
      why: That was so up to 2025-11-25. This revision has no initialize and no session.
    - text: Its first request again
      why: The first request set nothing up. The second does not depend on it.
    - text: Nothing, since each request is complete
      correct: true
      why: The version and the capabilities travel in the request, so a new process can answer it at once.
