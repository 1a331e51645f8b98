- question: |
    A client calls `add` with `{"a": 2}`, and the schema requires `b` too.
    What does `demo-server` send back?
  options:
    - text: A result with isError set, and text that names b
      correct: true
      why: The tool exists and the model can fix the call, so the failure goes where the model reads it.
    - text: A JSON-RPC error with code -32601, method not found
      why: The method is tools/call, and the server has it. Only an argument is wrong.
    - text: A result whose structuredContent has a null sum
      why: The input is checked against the schema first, so the handler never runs.

- question: |
    Two copies of a server have the same tools. One lists `search, fetch` and
    the other `fetch, search`, and requests go to either. What suffers?
  options:
    - text: Calls, because a tool is called by its position
      why: A tool is called by name. Its position plays no part.
    - text: Caches, because the same list keeps looking new
      correct: true
      why: The model's context starts with different text each time, so the provider's prompt cache misses.
    - text: Conformance, because lists have to be alphabetical
      why: The spec asks for a repeatable order, as a SHOULD. Alphabetical is this workbook's choice.

- question: |
    A host skips its confirmation dialog whenever a result's `serverInfo` has
    the name `company-files`. What is wrong with that?
  options:
    - text: The name appears only in the first result
      why: A server should put serverInfo in every result. The trouble is what the name proves.
    - text: The host should compare the version as well
      why: The version is as easy to claim as the name.
    - text: Any server can give itself that name
      correct: true
      why: serverInfo is self-reported and unverified. It is for display and logs.

- question: |
    A server answers a read of `notes://2031`, which does not exist, with
    `"contents": []`. What will a client conclude?
  options:
    - text: That the resource may exist and be empty
      correct: true
      why: An empty list is ambiguous, which is why a missing resource must be the error -32602.
    - text: That it has to ask for the next page
      why: Reads are not paged. Only lists are.
    - text: That the resource is missing, as the spec intends
      why: The spec forbids an empty list for a missing resource, and requires -32602.

- question: |
    Support staff want to pick "Draft a refund reply" from a menu, and fill in
    an order number. What should the server register?
  options:
    - text: A tool, since it takes an argument
      why: Prompts take arguments too. A tool is for when the model decides.
    - text: A resource, since it is mostly text
      why: A resource is context that the host attaches. It is not a request that a user starts.
    - text: A prompt, since a person starts it
      correct: true
      why: Who decides is the test, and prompts are the kind that the user picks.
