- question: |
    A client's very first request is a valid `tools/call`, in a version that
    the server speaks. It has not called `server/discover`. What happens?
  options:
    - text: The server runs the tool as usual
      correct: true
      why: Discovery is optional for clients, and the request carries all that the server needs.
    - text: The server refuses until discovery is done
      why: That would be a handshake. A server cannot depend on an earlier request.
    - text: The server answers -32022
      why: That error is for a version that the server does not speak, whatever came before.

- question: |
    Discovery gives `"capabilities": {"tools": {}, "prompts": {"listChanged": false}}`.
    Which lists can the client count on?
  options:
    - text: Neither tools nor prompts
      why: An empty object and a false option both still declare the capability.
    - text: Tools and prompts
      correct: true
      why: Both keys are there. What is inside them is options, not the items or an off switch.
    - text: Tools, prompts and resources
      why: There is no resources key, so resources/list may well get -32601.

- question: |
    A client sends `tools/list` at 0 ms. The result arrives at 400 ms, with a
    `ttlMs` of 1000. The list is needed at 1200 ms and at 1400 ms, and at no
    other time. When does a client that follows the hint fetch again?
  options:
    - text: At 1000 ms, on a timer
      why: The time to live is not a polling interval. Nothing is fetched until it is needed.
    - text: At 1200 ms
      why: The time counts from the arrival of the result, not from the request, so it is still fresh.
    - text: At 1400 ms
      correct: true
      why: It is fresh only before 400 + 1000. At exactly 1400 it is stale.

- question: |
    A server demands a token on every request, and checks it correctly. Yet
    users behind one caching proxy sometimes see each other's `mail://inbox`.
    What is the likely fault?
  options:
    - text: The ttlMs of the read is too long
      why: A shorter time would make the leak rarer. Any time above zero leaves it open.
    - text: The result of the read is marked as public
      correct: true
      why: A public result may be given to anyone, so the proxy answers and the server never sees the second token.
    - text: Every user reads the same URI
      why: That is allowed. A private result is kept apart by credentials as well as by URI.

- question: |
    A client holds a fresh, private result. Its user's token is then replaced
    by a new one, and the client needs the same result. What does it do?
  options:
    - text: It fetches again, because the context is a new one
      correct: true
      why: A private result stays with the credentials that fetched it. The new token may carry fewer rights.
    - text: It uses the result, because the user is the same
      why: The boundary is the authorization context, and a different token is a different context.
    - text: It uses the result until the ttlMs has run out
      why: Lifetime and scope are separate tests, and a result has to pass both.

- question: |
    A client library is asked to read a resource from an older server. The
    result has `contents`, but no `resultType` and no `ttlMs`. How should the
    library treat it?
  options:
    - text: As invalid, so it is thrown away
      why: An unknown resultType is invalid. A missing one means complete.
    - text: As complete, and fresh for ever
      why: No hint does not mean no expiry. A missing ttlMs counts as zero.
    - text: As complete, and stale at once
      correct: true
      why: A missing resultType means complete, and a missing ttlMs means zero.
