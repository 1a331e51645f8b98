- question: |
    A normalizer turns every JSON-RPC id into the same text, `<id>`. Which
    fault can the golden test no longer see?
  options:
    - text: A response that has no id at all
      why: That response has no stand-in either, so it still differs from the golden one.
    - text: A response that has the wrong id
      correct: true
      why: The wrong id and the right one now look alike. Numbered stand-ins would keep them apart.
    - text: A result that lacks its resultType
      why: Only ids were rewritten. The missing field still shows.

- question: |
    A negative test sends a wrong `Mcp-Name`, forgets `_meta` too, and expects
    status 400. Then a release stops comparing headers. What does the test do?
  options:
    - text: It fails, because the call is now served
      why: The request still lacks _meta, so it is still refused.
    - text: It fails, because the error code changed
      why: The test never looks at the code. It should.
    - text: It passes, because of the other fault
      correct: true
      why: Missing metadata gets 400 as well. Break one thing, and expect the code along with the status.

- question: |
    Your billing server passes the probe. The official suite fails it on
    `tools-call-image`, although it offers no images. What is the likely cause?
  options:
    - text: The server lacks a fixture that the suite calls
      correct: true
      why: The suite calls tools by set names. Run it on a test server that has them and shares your protocol code.
    - text: Every server has to offer an image tool
      why: The spec says what an image block looks like. It requires no particular tool.
    - text: The probe fell back to the legacy era unnoticed
      why: The probe is strict. It does not accept a server that is only legacy.

- question: |
    An unknown version gets 400 with -32022 from a replica, and 400 with an
    HTML page from the public URL. What will a dual-era client do there?
  options:
    - text: Retry with a version that the server supports
      why: The list of versions was in the body that the proxy replaced.
    - text: Ask the replica directly
      why: A client knows only the public URL.
    - text: Take the server for a legacy one
      correct: true
      why: A 400 with no modern error in its body is the sign to fall back. The proxy has to pass error bodies on.

- question: |
    Before sharing a recording, you mask `Authorization` and everything under
    `arguments`. The tool marks `account` with `x-mcp-header`. What leaks?
  options:
    - text: Nothing, since Base64 protects mirrored values
      why: Base64 is an encoding that anyone can undo, and plain values are not wrapped at all.
    - text: The account, in an Mcp-Param header
      correct: true
      why: The client copied it there. An allowlist would have masked that header without your thinking of it.
    - text: The token, in the request's _meta
      why: The token travels in the Authorization header, which was masked.
