- question: |
    A client asks for `toolsListChanged` and `promptsListChanged`. The
    acknowledgement lists only `toolsListChanged`. Then a prompt is added. What
    arrives on the stream?
  options:
    - text: A second acknowledgement, with both fields
      why: A subscription is acknowledged once, at its start.
    - text: Nothing, and the stream stays open
      correct: true
      why: The server left prompts out of what it honours. The client has to rely on the list's ttlMs.
    - text: The prompts notification, as requested
      why: Asking is not enough. The acknowledgement says what the server will send.

- question: |
    With one replica, listeners hear of every update. With three behind a round
    robin balancer, they hear of about a third. What is missing?
  options:
    - text: A channel that takes each change to every replica
      correct: true
      why: A stream ends in one process, which can announce only the changes that it knows of.
    - text: Sticky routing, so that each client stays on one replica
      why: A change made by another client would still happen on another replica.
    - text: The subscription id on each tool call
      why: Tool calls have nothing to do with a subscription, and the id means nothing to another replica.

- question: |
    A stream drops at 12:00:00. The client reads the resource at 12:00:01, and
    its new listen request is acknowledged at 12:00:03. The resource changed at
    12:00:02. What does the client show?
  options:
    - text: The new value, once the server replays the change
      why: The server keeps nothing from the old stream, and replays nothing.
    - text: The new value, from the acknowledgement
      why: The acknowledgement holds a filter, and no content.
    - text: The old value, with no sign that it is stale
      correct: true
      why: The change came after the read and before the stream. Reading after the acknowledgement closes that gap.

- question: |
    Behind a proxy, busy subscriptions last for hours. Quiet ones stop after
    exactly 60 seconds, with no result. What is the likely cause?
  options:
    - text: The server ends idle subscriptions cleanly
      why: A clean end has a result. A stream that stops without one was dropped.
    - text: The server writes no keep-alive comments
      correct: true
      why: The proxy closes a connection that is silent for a minute. Comment lines keep bytes moving.
    - text: The client has stopped sending ping
      why: This revision has no ping, and a client sends nothing on an open listen request.

- question: |
    An HTTP server keeps its open streams in a map keyed by subscription id. It
    passes its tests with one client. What happens with a hundred?
  options:
    - text: Nothing, since the server makes each id unique
      why: The server does not make the id. It is the id of the client's listen request.
    - text: The later clients get an error
      why: Nothing here refuses them. The map just takes the new value.
    - text: Clients with equal ids push each other out
      correct: true
      why: An id is unique only among one client's open requests, and many clients start at 1.
