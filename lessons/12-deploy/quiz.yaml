- question: |
    You move four working replicas behind a balancer whose health check is
    `GET /mcp`. Now every client gets 503. Why?
  options:
    - text: The replicas answer 405, so all are marked down
      correct: true
      why: The MCP endpoint takes only POST. Aim the check at a plain path such as /healthz.
    - text: Each check opens a stream, and the replicas fill up
      why: This revision has no GET stream. A modern-only server refuses the GET at once.
    - text: The balancer needs sticky routing
      why: Any replica can answer any request. These requests are not reaching one at all.

- question: |
    Behind nginx, listen streams stay open for hours. But one slow tool, which
    reports no progress, always fails with 504 after a minute. What fixes it?
  options:
    - text: Turning proxy_buffering off
      why: Nothing is being held back. The replica has not sent a byte yet.
    - text: A longer proxy_read_timeout
      correct: true
      why: The default allows 60 seconds of silence. The streams survive because they carry comment lines.
    - text: A longer fail_timeout
      why: That is how long nginx avoids a replica after a failure, not how long it waits for a reply.

- question: |
    To hide crashes, someone adds `non_idempotent` to `proxy_next_upstream`. A
    replica then dies just after its `refund_order` tool has paid out, and
    before it replies. What happens?
  options:
    - text: The next replica sees the same id, and refuses
      why: An id matches a response to its request. No replica remembers the ids that it has seen.
    - text: The client gets 502, and has to decide
      why: That is the default, which this option turns off.
    - text: Another replica runs the tool again
      correct: true
      why: nginx sends the same POST on. Unless the tool guards against repeats, the order is refunded twice.

- question: |
    A monitor POSTs `server/discover` with no token, and gets 401. What has it
    learned?
  options:
    - text: The server breaks the spec, as discover is public
      why: A protected server checks the token on every request, and discover is no exception.
    - text: Something is up, and it wants a token
      correct: true
      why: The refusal came before the message was looked at. Give the monitor a token to test the rest.
    - text: The server speaks 2026-07-28
      why: A legacy server, or a gateway with nothing behind it, can send the same 401.

- question: |
    On SIGTERM, a replica stops accepting connections and waits for its open
    requests. Its calls all take under a second, yet it is still waiting when
    it is killed. What is it most likely waiting for?
  options:
    - text: Sessions that have not expired
      why: There are no sessions. Between requests, a replica holds nothing for a client.
    - text: Users who have not answered a form
      why: An input_required result ends its request. The retry can go to any replica.
    - text: Listen streams that nobody has ended
      correct: true
      why: A listen request stays open until one side ends it. A drain has to send the closing results.

- question: |
    A tool marks an argument with `"x-mcp-header": "tenant_id"`. Calls work
    against a replica directly, and get -32020 through nginx. Why?
  options:
    - text: nginx dropped the header for its underscore
      correct: true
      why: That is its default. Set underscores_in_headers on, or give the header a name with a hyphen.
    - text: nginx changed the case of the header's name
      why: Header names are compared without regard to case, so that could not matter.
    - text: The list and the call went to different replicas
      why: A replica checks the header against the body of the same request. It needs no earlier one.
