- question: |
    A client sends `{"jsonrpc": "2.0", "method": "tools/list"}` on stdio, and
    waits. No answer comes. Why?
  options:
    - text: With no id, it is a notification
      correct: true
      why: The id is what asks for an answer. Nothing answers a notification.
    - text: With no params, it is not valid JSON-RPC
      why: JSON-RPC lets a message leave params out. A request with bad params would still get an error.
    - text: The server has no tools
      why: A request would then get an empty list or an error. Either is an answer.

- question: |
    A client sends request 1 and then request 2. The first response to arrive
    has `"id": 2`. What should the client do?
  options:
    - text: Give it to request 1, which was sent first
      why: Responses are matched by id. The order in which they arrive means nothing.
    - text: Give it to request 2, and wait on for 1
      correct: true
      why: A quick request can overtake a slow one. The id says which one was answered.
    - text: Report that request 1 was lost
      why: Request 1 may just be slower. Its response can still come.

- question: |
    A stdio server prints `{"level": "info", "text": "started"}` with
    `console.log`. Is that allowed?
  options:
    - text: Yes, because it is one line of valid JSON
      why: Valid JSON is not enough. Each line of stdout has to be an MCP message.
    - text: Yes, because no request is open yet
      why: The client reads stdout from the first byte.
    - text: No, because it is not an MCP message
      correct: true
      why: console.log writes to stdout, which carries only messages. The same line is fine on stderr.

- question: |
    An editor uses a git server and a database server. The model asks for a
    database tool. Who sends `tools/call`?
  options:
    - text: The model, straight to the database server
      why: The model only tells the host what it wants. It speaks no MCP.
    - text: The editor's client for the database server
      correct: true
      why: The editor is the host, and it has one client for each server.
    - text: The one client that both of the servers share
      why: A client talks to exactly one server, so this host has two.

- question: |
    A notes server saves a note during one request, and returns it when a later
    request names that note. Does it break the stateless protocol?
  options:
    - text: No, each request says all that it needs to
      correct: true
      why: The later request names the note, so it makes sense by itself. Stored data is the application's business.
    - text: Yes, a server has to forget its data after each request
      why: Stateless describes the protocol. A server can have a database.
    - text: Only if the transport is HTTP
      why: The protocol is stateless on both transports, and both allow stored data.
