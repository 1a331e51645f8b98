- question: |
    A draft has `select_project`, and then `list_issues` with no arguments. It
    works on a laptop. What is the smallest change that makes it right on three
    replicas?
  options:
    - text: Keep the selection in a store that all the replicas share
      why: Stored under what key? Under the caller, two conversations would change each other's project.
    - text: Drop select_project, and have list_issues take the project
      correct: true
      why: A project has a name already, so it can be an argument. Nothing is left to remember.
    - text: Have the balancer send each client to the same replica every time
      why: That rebuilds the session. A restart loses it, and one client can carry several conversations.

- question: |
    `send_payment` has `effect: add`, no `confirm`, and a required boolean
    argument, `userAgreed`. Who decides whether money is sent?
  options:
    - text: The user, because the argument is required
      why: Required means that the call has to have it. The model writes the call.
    - text: The gate, which refuses the call
      why: The gate reads a design file. It takes no part in calls.
    - text: The model, unless the host asks
      correct: true
      why: The model fills in every argument. A confirm question goes to the user, in an input_required result.

- question: |
    A design says `owner: caller` for `basketId`. It passes the gate, and the
    finished server passes the probe. Can tenant-b use tenant-a's basket?
  options:
    - text: Perhaps, since only a handler's own check would stop it
      correct: true
      why: The gate read a promise, and the probe has one identity. Test it with two callers.
    - text: No, the library enforces the design's owner
      why: To the library, a handle is a string argument. Your handler compares its owner with the caller.
    - text: No, the probe would have reported a MUST
      why: The probe does not know which arguments are handles, and has no second caller to try.

- question: |
    A probe reports no failures, and lists TOOL-10, "structured content fits
    the output schema", as not testable. What do you know about that rule?
  options:
    - text: It holds, since nothing failed
      why: Nothing failed because nothing was tried.
    - text: It does not apply to this server
      why: It applies to each tool with an output schema. The probe just had no result to judge.
    - text: Nothing, until a tool is called
      correct: true
      why: The probe calls a tool only if you name one with --tool, because calls can have effects.

- question: |
    A price list is the same for all staff, and is secret from everyone else.
    The server needs a token. Which cache scope does the resource get?
  options:
    - text: public, since it is the same for every caller
      why: It also has to be no secret. A shared cache may give a public result to anyone.
    - text: private, since a cache checks no token
      correct: true
      why: A request that a cache answers never reaches the server's token check.
    - text: Either, since the token protects it
      why: The token protects requests that reach the server. A cached public copy is outside that.
