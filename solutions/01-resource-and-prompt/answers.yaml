wrong:
  - name: the note is read once, at registration
    caughtBy: reads the note as it is now
    edits:
      - find: "server.resource("
        replace: "const note = currentNote(); server.resource("
      - find: "() => currentNote(),"
        replace: "() => note,"
  - name: a missing note is an empty list
    caughtBy: gives -32602 while there is no note
    edits:
      - find: "() => currentNote(),"
        replace: "() => currentNote() ?? [],"
  - name: an empty note is a missing note
    caughtBy: reads an empty note
    edits:
      - find: "() => currentNote(),"
        replace: "() => currentNote() || undefined,"
  - name: arguments are required unless they say otherwise
    caughtBy: gives -32602 when the incident is missing
    edits:
      - find: "required: true"
        replace: ""
  - name: describing a default applies it
    caughtBy: writes for customers by default
    edits:
      - find: 'audience = "customers"'
        replace: "audience"

right:
  - name: the contents and the message are built by hand
    edits:
      - find: "() => currentNote(),"
        replace: >-
          () => { const text = currentNote();
          return text === undefined ? undefined : [{ uri: "oncall://handover", text }]; },
      - find: "userMessage(`Write a status update for ${audience} about: ${incident}`)"
        replace: >-
          ({ messages: [{ role: "user", content: { type: "text",
          text: `Tell ${audience} where we are with this: ${incident}` } }] })
      - find: 'name: "audience",'
        replace: 'name: "audience", required: false,'
