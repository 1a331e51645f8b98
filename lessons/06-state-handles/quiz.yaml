- question: |
    A server keeps drafts in a database, under a `draftId` that tools take as
    an argument. Why is that application state, and not a protocol session?
  options:
    - text: A database holds it, and sessions are always in memory
      why: Sessions could be kept in a database too. Where the data lies is not the difference.
    - text: It names one thing, and only calls about it carry it
      correct: true
      why: To the protocol it is an ordinary argument. No other request, and no connection, depends on it.
    - text: It expires after a while, and sessions never did
      why: Both can expire. A session framed every request of a client, while a handle names one piece of data.

- question: |
    A server keeps sessions in memory, on three replicas with sticky routing.
    A deploy restarts each replica in turn. What do connected clients see?
  options:
    - text: Nothing, because the other two replicas take over
      why: The other replicas never had those sessions in their tables.
    - text: A pause, and then the same session as before
      why: Sticky routing brings a client back to the same address, but the table there is now empty.
    - text: A 404, and then a new and empty session
      correct: true
      why: The id is unknown everywhere. The client initializes again, and what the session held is lost.

- question: |
    `update_draft` changes any draft whose id it is given. The ids are random
    UUIDs, and every caller has to sign in. What can go wrong?
  options:
    - text: A caller who sees an id in a log can edit that draft
      correct: true
      why: Signing in proves who is calling, not whose draft it is. Compare the owner on every use.
    - text: Nothing, because nobody can guess a random UUID
      why: Nobody needs to guess. Handles appear in transcripts, logs and pasted messages.
    - text: Two replicas are likely to make the same id
      why: A random UUID has 122 random bits, so a collision is not a practical risk.

- question: |
    A stored total is 40. Two replicas each read it, add 5 and write it back,
    and both read before either writes. What is stored?
  options:
    - text: 50, because the store is shared
      why: Sharing lets both see 40. It does not make a read and a write into one step.
    - text: 45, and neither call reports a fault
      correct: true
      why: Both write 45. An atomic increment in the store would have given 50.
    - text: 40, because the two writes conflict and both fail
      why: A plain write knows nothing of the read before it, so both succeed.

- question: |
    A server has `set_currency`, and a `get_price` that uses whichever currency
    was set last. What is the simplest stateless design?
  options:
    - text: Return a currencyId handle from set_currency
      why: That works, but it stores and expires a record to stand for three letters.
    - text: Remember the currency for each connection
      why: A connection is not a conversation, and the next request may reach another replica.
    - text: Make the currency an argument of get_price
      correct: true
      why: The call then has all that it needs. Many tools need no handle.
