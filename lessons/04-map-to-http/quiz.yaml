- question: |
    A POST has `Mcp-Name: search`, and its body calls the tool `purge`. Both
    tools exist, and the other headers are right. What must the server do?
  options:
    - text: Run purge, since the body is the message
      why: A gateway may have let the request through because it said search. Running purge would get round it.
    - text: Run search, since a gateway has approved it
      why: The server does not pick between the two. Any difference is a refusal.
    - text: Run neither, and answer 400 with -32020
      correct: true
      why: Refusing every mismatch is what lets a gateway rely on the headers.

- question: |
    A client calls `response.json()` on every reply. It has worked for weeks,
    but fails on a new, slow tool with a syntax error at `data:`. What is wrong?
  options:
    - text: The client cannot read an SSE reply
      correct: true
      why: The server chooses JSON or a stream for each request, and a client has to read both.
    - text: The server changed its type without notice
      why: It is allowed to. The Content-Type of each reply is all the notice that there is.
    - text: The client should have used GET
      why: This revision has no GET stream. A stream is the reply to the POST itself.

- question: |
    A server reads `memo://box/menu` without trouble, but answers -32020 for
    `memo://box/café`, from every conforming client. What is the likely fault?
  options:
    - text: The clients leave Mcp-Name out for such a URI
      why: A conforming client sends it on every read, wrapped if need be.
    - text: The server compares the header still wrapped
      correct: true
      why: The é makes the client wrap the URI in Base64, and the wrapped text never equals the body's value.
    - text: The server has no resource with that URI
      why: A missing resource is -32602. This request was refused before anything looked for it.

- question: |
    A gateway allows only `Mcp-Name: search`. The server behind it speaks both
    2026-07-28 and 2025-11-25. A request has that header, and
    `MCP-Protocol-Version: 2025-11-25`. What should the gateway do?
  options:
    - text: Pass it on, since the name is an allowed one
      why: Under the older revision nothing compares that header with the body, which could name any tool.
    - text: Raise the version header, and then pass it on
      why: The header would no longer describe the body, so honest requests would fail at the server anyway.
    - text: Refuse it, since nothing vouches for the name
      correct: true
      why: The mirrored headers can be trusted only in a version that makes the server check them.

- question: |
    A POST of `prompts/list` gets status 404, and a JSON-RPC error with the code
    -32601. What do you conclude?
  options:
    - text: The server does not offer prompts
      correct: true
      why: The JSON-RPC error shows that an MCP server read the request, and does not implement the method.
    - text: The URL has the wrong path in it
      why: A wrong path would give a plain 404, with no -32601 in the body.
    - text: The Mcp-Name header was left out
      why: A list has no Mcp-Name, and a missing header would be 400 with -32020.
