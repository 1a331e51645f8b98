- question: |
    The wiki and the billing server trust the same issuer. The wiki checks each
    token's signature, `iss` and `exp`, and nothing else. What can go wrong?
  options:
    - text: Billing can use its callers' tokens at the wiki
      correct: true
      why: Those tokens pass all three checks. Only the audience says that they were meant for billing.
    - text: A caller can add scopes to the token that it holds
      why: Changing any claim breaks the signature, which the wiki does check.
    - text: A token from another issuer gets in
      why: That would fail on both the signature and iss.

- question: |
    `move_page` needs `pages:write` and `pages:delete`. It is called with a
    valid token that has only `pages:read`. What should the server answer?
  options:
    - text: 401, with invalid_token and both scopes
      why: The token is valid. A client that is told otherwise may just renew it, and be refused again.
    - text: 403, with insufficient_scope and both scopes
      correct: true
      why: One challenge names all that the call needs, so one more sign-in is enough.
    - text: 403, with insufficient_scope and the first missing scope
      why: The user would consent, be refused for the second scope, and have to consent again.

- question: |
    A user has to sign in again whenever their assistant switches between
    reading pages and posting comments. Neither scope implies the other, and
    each 403 names the right one. Where is the fault?
  options:
    - text: The server forgets the scopes that it saw on earlier requests
      why: It is meant to. Permissions come from the token on this request.
    - text: The tokens expire too soon
      why: An expired token gets 401, and expiry would not follow the switch between tools.
    - text: The client asks only for the challenged scope
      correct: true
      why: Each new token loses the other scope. A client should ask for its earlier scopes along with the new ones.

- question: |
    A server verifies JWTs locally. A token that expires at 10:00 is revoked at
    the issuer at 09:10. When does the server start to refuse it?
  options:
    - text: At 09:10, because the signature stops matching
      why: Revoking changes neither the token nor the issuer's keys. Only introspection would bring the news.
    - text: At 10:00, when it expires
      correct: true
      why: The server never asks the issuer about this token. That is why such tokens should be short-lived.
    - text: When the client next opens a connection
      why: Connections play no part. The token is checked in the same way on every request.

- question: |
    A wiki tool has to call a storage API that trusts the same issuer. Which
    token should the wiki send to it?
  options:
    - text: The caller's, since the issuer is the same
      why: That token's audience is the wiki. A server must not pass it on, whoever issued it.
    - text: The caller's, once the wiki has verified its audience
      why: Verifying shows that it is for the wiki, and so not a token to show to storage.
    - text: A separate one, issued for the storage API
      correct: true
      why: Towards storage, the wiki is an OAuth client, and gets a token for that audience.

- question: |
    A protected server lists extra tools for administrators, and marks every
    list `public`. A gateway verifies tokens, and caches results as their hints
    allow. What may it do with an administrator's list?
  options:
    - text: Serve it to any other caller until its ttlMs runs out
      correct: true
      why: That is what public permits, even on a protected server. A list that varies by token has to be private.
    - text: Reuse it only for the same token
      why: That is what private means. Needing a token does not make a result private.
    - text: Serve it to callers with the same scopes
      why: It could stop there, but public sets no such limit. cacheScope has nothing to do with OAuth scopes.
