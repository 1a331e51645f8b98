- question: |
    A handler sends an email, asks for confirmation, and then deletes a record
    if the answer is yes. The user declines. How many emails went out?
  options:
    - text: None, because the user declined
      why: The email comes before the question, so the answer has no say in it.
    - text: One, because the retry resumes at the question
      why: Nothing resumes. The retry is a new request, perhaps on another replica.
    - text: Two, because each round sent one
      correct: true
      why: The handler runs from the top in every round. Effects belong after the question.

- question: |
    A server seals its state, and binds it to the caller and the tool's name.
    A client is asked "Delete old-logo?". What can it do with that state?
  options:
    - text: Send it with a yes on a call that deletes main
      correct: true
      why: The arguments are not in the binding, so the state opens for any branch.
    - text: Edit it, so that it stays valid for a year
      why: The expiry is inside the seal, and any edit makes the state fail to open.
    - text: Pass it on for another caller to use on old-logo
      why: The caller is in the binding, so the state does not open for anyone else.

- question: |
    A tool cannot go on without a form. The last request on this connection
    declared `elicitation`, but this one has the capabilities `{}`. What does
    the server send?
  options:
    - text: The form, since the client has shown that it can answer
      why: Capabilities count only for the request that carries them.
    - text: The error -32021, naming what is missing
      correct: true
      why: The request needs a capability that it did not declare, and data.requiredCapabilities says which.
    - text: A result with isError, for the model
      why: The model cannot fix this with other arguments. The spec requires a protocol error.

- question: |
    Round 1 gives a question and the state "s1". Round 2 gives another question
    and no state. What does the client add to its third request?
  options:
    - text: The second answer and the state "s1"
      why: That state was for the second request only. A result with no state means a retry with none.
    - text: Both answers, and no state
      why: Answers belong to one retry. A server that needs the first one again has to keep it in the state.
    - text: The second answer, and no state
      correct: true
      why: Each retry is the original request, plus what the latest result called for.

- question: |
    A tool redeems a gift card after a confirmation. Its state is sealed, fully
    bound, and good for five minutes. A client sends the same retry twice in a
    second. What stops a second redemption?
  options:
    - text: Only a record that the server keeps
      correct: true
      why: Both copies are genuine, so both open. Single use has to be enforced on the server.
    - text: The seal, which opens once
      why: Opening changes nothing and stores nothing, so a seal opens any number of times.
    - text: The request id, which cannot be used again
      why: The client can give each copy a new id. Ids only match responses to requests.
