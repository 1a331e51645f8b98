wrong:
  - name: a falsy id is no id
    caughtBy: takes 0 and the empty string
    edits:
      - find: '!("id" in message)'
        replace: "!message.id"
  - name: a null id makes a notification
    caughtBy: calls a bad id junk
    edits:
      - find: '!("id" in message)'
        replace: "message.id == null"
  - name: the name of the method marks a notification
    caughtBy: knows a notification
    edits:
      - find: '!("id" in message)'
        replace: 'String(message.method).startsWith("notifications/")'
  - name: every response has an id
    caughtBy: knows a response
    edits:
      - find: 'return "error" in message ?'
        replace: 'return "error" in message && "id" in message ?'
  - name: a result can come with an error
    caughtBy: calls a broken response junk
    edits:
      - find: 'if ("error" in message) return "junk";'
        replace: ""
  - name: anything with a result is a response
    caughtBy: knows a request
    edits:
      - find: '"method" in message) {'
        replace: '"method" in message && !("result" in message)) {'

right:
  - name: a missing key is found by comparing with undefined
    edits:
      - find: '!("id" in message)'
        replace: "message.id === undefined"
      - find: '"method" in message'
        replace: 'typeof message.method === "string"'
