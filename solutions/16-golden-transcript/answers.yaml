wrong:
  - name: one stand-in is enough for every id
    caughtBy: shows a response with the wrong id
    edits:
      - find: "names.size + 1"
        replace: "1"
  - name: ids can be compared as text
    caughtBy: shows a response with the wrong id
    edits:
      - find: "if (!names.has(value)) names.set(value,"
        replace: "if (!names.has(String(value))) names.set(String(value),"
      - find: "names.get(value)"
        replace: "names.get(String(value))"
  - name: an empty cursor is no cursor
    caughtBy: follows cursors from page to page
    edits:
      - find: 'standIns("cursor", isString)'
        replace: 'standIns("cursor", (value) => isString(value) && value !== "")'
  - name: whatever is there gets a stand-in
    caughtBy: leaves values of the wrong type in sight
    edits:
      - find: "!isValid(value)"
        replace: "value === undefined"
  - name: each exchange can be normalized alone
    caughtBy: shows an id that is used again
    edits:
      - find: "const copy = structuredClone(transcript);"
        replace: >-
          if (transcript.length > 1) return transcript.flatMap((one) => normalize([one]));
          const copy = structuredClone(transcript);
  - name: every field called id is a request id
    caughtBy: leaves a tool's own data alone
    edits:
      - find: 'id(response, "id");'
        replace: 'id(response, "id"); id(response.result?.structuredContent as JsonObject, "id");'
  - name: spreading an array copies what is in it
    caughtBy: does not change the recording
    edits:
      - find: "structuredClone(transcript)"
        replace: "[...transcript]"

right:
  - name: new objects are built with spreads
    file: right/spreads.ts
