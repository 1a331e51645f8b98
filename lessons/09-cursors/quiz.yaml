- question: |
    A server's cursors are random ids, and a `Map` holds the position for each.
    It passes its tests. What happens with two replicas behind round robin?
  options:
    - text: The first page fails about half of the time
      why: The first request has no cursor, so any replica can serve it.
    - text: Later pages fail when they reach the other one
      correct: true
      why: The position is in one process's memory. A cursor that carries its position works anywhere.
    - text: Nothing, since the client treats the cursor as opaque
      why: Opaque is a rule for the client. The server still has to understand the cursor.

- question: |
    A list is `billing, exports, login, refunds`, two to a page, and the cursor
    is an offset. After page 1, `billing` is deleted. What is on page 2?
  options:
    - text: login and refunds
      why: A cursor that said "after exports" would give that. An offset counts from the start of the new list.
    - text: exports and login
      why: A repeat comes from adding an item in front. A deletion moves the items the other way.
    - text: refunds alone
      correct: true
      why: Skipping two now skips exports and login, so the client never sees login.

- question: |
    A page arrives with `"tools": []` and `"nextCursor": ""`. What does a client
    that wants the whole list do next?
  options:
    - text: It asks again, with the empty string as cursor
      correct: true
      why: Any string is a cursor, and a page can have any size. Only the lack of a cursor ends the list.
    - text: It stops, because the page is empty
      why: A client cannot assume a page size. The server may have filtered out this page's items.
    - text: It asks again, and leaves the cursor out this time
      why: That asks for page 1 again. The cursor has to go back as it came.

- question: |
    A server puts an internal account number in its cursor, encodes it in
    Base64 and signs it with an HMAC. What can a client do?
  options:
    - text: Read the number, and swap in another
      why: Another number needs another HMAC, and the client lacks the secret.
    - text: Read the number, but not change it
      correct: true
      why: A signature shows tampering. Hiding takes encryption.
    - text: Neither read it nor change it
      why: Base64 needs no key to decode. That clients must not parse a cursor does not mean that they cannot.

- question: |
    A client has cached three pages of a list. The server gets a new sealing
    key, and the request for page 4 comes back with -32602. What now?
  options:
    - text: Send the same cursor again after a pause
      why: The cursor was signed with the old key, and waiting will not mend it.
    - text: Take the three pages as the whole list
      why: Page 3 had a nextCursor, so the list is known to be incomplete.
    - text: Drop the three pages, and list afresh
      correct: true
      why: The cached pages hold cursors of the same age. A request with no cursor starts a new chain.
