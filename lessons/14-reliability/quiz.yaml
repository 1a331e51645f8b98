- question: |
    A stdio client cancels request 12, and the handler stops by throwing. What
    does the server send for request 12?
  options:
    - text: An error, since every request gets a response
      why: A cancelled request is the exception. No further message may be sent for it.
    - text: Nothing, whatever the handler did
      correct: true
      why: The client has stopped waiting, and the server must send nothing more for that request.
    - text: A result with isError
      why: That is for a failure that the model should read. Nobody is waiting for this one.

- question: |
    An HTTP client keeps a slow call's stream open, and POSTs
    `notifications/cancelled` with its id. The call runs on. What should the
    client have done?
  options:
    - text: Added a reason to the notification
      why: The reason is optional, and changes nothing. This notification is for stdio.
    - text: Named the progress token in place of the id
      why: A token only ties progress to a request. It cancels nothing on any transport.
    - text: Closed the call's response stream
      correct: true
      why: On HTTP the hang-up is the cancellation, and it reaches the replica that is doing the work.

- question: |
    A client has a 30-second timeout that starts again on progress, and no other
    limit. A faulty tool loops for ever, and reports rising progress every 10
    seconds. When does the client give up?
  options:
    - text: After 30 seconds
      why: Each report starts the 30 seconds again, and the next comes after only 10.
    - text: When progress passes total
      why: total is optional, and no rule ends a request when progress passes it.
    - text: It never does
      correct: true
      why: This is why a client should also have a maximum that progress cannot extend.

- question: |
    A `send_invoice` call times out, and the client cancels it. What does the
    client now know about the invoice?
  options:
    - text: It may or may not have been sent
      correct: true
      why: The effect may have come before the cancellation. Only an idempotent retry, or a lookup, can settle it.
    - text: It was not sent, since the server has to roll back
      why: A server should stop work. Nothing asks it to undo what is done.
    - text: It was sent, since no error came
      why: The request may never have arrived, or the handler may have stopped in time.

- question: |
    A tool looks up its idempotency key in a shared database, pays if the key is
    absent, and then saves the key. Customers are sometimes paid twice, mostly
    when the bank is slow. Why?
  options:
    - text: The retry has a new request id
      why: It does, but the lookup is by the key, which stays the same.
    - text: The retry looks before the first call has saved
      correct: true
      why: A slow bank causes the timeout and widens the gap. The key has to be claimed atomically before paying.
    - text: The tool's annotations leave out idempotentHint
      why: The hint describes a tool. It changes nothing about what the tool does.

- question: |
    A server can finish 10 reports a second, is asked for 20, and queues the
    rest in order with no limit. Clients time out after 30 seconds, but their
    jobs stay queued. What do clients see after ten minutes?
  options:
    - text: Half of their calls succeed
      why: That is what a short queue and quick refusals would give. Here each call waits behind the whole backlog.
    - text: Every call succeeds, but takes twice as long
      why: The backlog grows by 10 jobs a second, so the wait keeps growing too.
    - text: All of their calls time out
      correct: true
      why: The wait passed 30 seconds long ago. The server is fully busy with reports that nobody is waiting for.
