- question: |
    An input schema has `additionalProperties: false` at its root only. Its
    `filter` is an object with the optional property `status`. A model sends
    `{"filter": {"state": "open"}}`. What happens?
  options:
    - text: The handler runs, and finds no status
      correct: true
      why: The keyword closes only the object that it is on, so filter accepts any name.
    - text: The call gets a tool error that names state
      why: That needs additionalProperties on filter as well.
    - text: The call gets the error -32602
      why: The call is well formed. Even a value that the schema refused would be a tool error.

- question: |
    A handler wraps all its work in a `catch` that returns a tool error. It
    calls `context.ask` for a client that declared no elicitation. What has
    gone wrong?
  options:
    - text: The client is sent a form that it cannot show
      why: The library throws before any form is sent.
    - text: The client never gets the -32021 that it is owed
      correct: true
      why: The catch turned a protocol error into text for the model, and only the client can declare a capability.
    - text: Nothing, since every failure in a handler is a tool error
      why: A missing capability must be the JSON-RPC error -32021, wherever it is found.

- question: |
    After a release, one tool is missing for HTTP clients and present for stdio
    clients. The release put `x-mcp-header` on a property inside an array's
    `items`. Why is the tool missing?
  options:
    - text: The gateway strips headers that it does not know
      why: That would make calls fail with -32020. It would not change the list.
    - text: The list is still cached
      why: An old list would have the tool in it.
    - text: HTTP clients drop a tool with a bad mark
      correct: true
      why: A mark has to be reached through properties alone. HTTP clients must leave the tool out, and others may ignore marks.

- question: |
    A server removes other tenants' projects from a completion's `values`, but
    takes `total` from the search before that. A caller types "merger" and gets
    no values and a `total` of 1. What has it learned?
  options:
    - text: Nothing, because no name was sent
      why: It can add a letter at a time and watch the total, until it has the whole name.
    - text: That someone else has a project that starts so
      correct: true
      why: The count discloses what the filter hid. Count only what the caller may see.
    - text: That there is a second page for it to ask for
      why: Completion has no pages. A caller narrows the list by typing more.

- question: |
    A model calls a search tool with a `cursor` argument that it made up. Which
    answer helps it recover?
  options:
    - text: A tool error that says to search again without it
      correct: true
      why: This cursor is an ordinary argument, and the model reads tool errors.
    - text: The error -32602, as for any bad cursor
      why: That is the rule for the four list methods. The model may never see a JSON-RPC error.
    - text: An empty page
      why: The model would conclude that it has seen every match.
