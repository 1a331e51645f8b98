wrong:
  - name: any server's hints can be believed
    caughtBy: untrusted server
    edits:
      - find: "server.trusted ? tool.annotations : undefined"
        replace: "tool.annotations"
  - name: a tool is harmless unless it says otherwise
    caughtBy: defaults
    edits:
      - find: "destructiveHint = true"
        replace: "destructiveHint = false"
  - name: a read can do no harm
    caughtBy: read that reaches outsiders
    edits:
      - find: "!readOnlyHint || openWorldHint"
        replace: "!readOnlyHint"
  - name: every change is destructive
    caughtBy: only adds
    edits:
      - find: "!readOnlyHint && destructiveHint"
        replace: "!readOnlyHint"
  - name: anything but a no is a yes
    caughtBy: dismiss
    edits:
      - find: 'answer !== "allow"'
        replace: 'answer === "deny"'
  - name: the call can start while the user thinks
    caughtBy: deny
    edits:
      - find: "if (!readOnlyHint ||"
        replace: "const early = server.client.callTool(tool.name, args); if (!readOnlyHint ||"
      - find: "return server.client.callTool(tool.name, args);"
        replace: "return early;"

right:
  - name: each hint is compared with its safe value
    edits:
      - find: "const { readOnlyHint = false, destructiveHint = true, openWorldHint = true, } = hints ?? {};"
        replace: |
          const readOnlyHint = hints?.readOnlyHint === true;
          const destructiveHint = hints?.destructiveHint !== false;
          const openWorldHint = hints?.openWorldHint !== false;
