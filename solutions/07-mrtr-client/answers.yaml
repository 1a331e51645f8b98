wrong:
  - name: a retry is the same request, so it keeps its id
    caughtBy: new id
    edits:
      - find: "const id = client.nextId();"
        replace: ""
      - find: "let nextParams = params;"
        replace: "let nextParams = params;\nconst id = client.nextId();"
  - name: an empty string is no state
    caughtBy: returns the state exactly
    edits:
      - find: "requestState: result.requestState,"
        replace: "requestState: result.requestState || undefined,"
  - name: state lasts until it is replaced
    caughtBy: carries nothing over
    edits:
      - find: "requestState: result.requestState,"
        replace: "requestState: result.requestState ?? nextParams.requestState,"
  - name: a retry always has inputResponses
    caughtBy: nothing was asked
    edits:
      - find: "answers.length > 0 ? Object.fromEntries(answers) : undefined"
        replace: "Object.fromEntries(answers)"
  - name: the server remembers the original params
    caughtBy: retries the original request
    edits:
      - find: "...params,"
        replace: "_meta: params._meta,"
  - name: whatever is not a question is complete
    caughtBy: does not know
    edits:
      - find: 'if (resultType === "complete") return result;'
        replace: "return result;"
  - name: the limit counts retries
    caughtBy: gives up
    edits:
      - find: "sent === MAX_REQUESTS"
        replace: "sent > MAX_REQUESTS"
  - name: questions can all be put at once
    caughtBy: one at a time
    edits:
      - find: "answers.push([key, await client.answer(question)]); }"
        replace: |-
          answers.push([key, client.answer(question) as never]);
          }
          for (const entry of answers) entry[1] = await entry[1];

right:
  - name: recursion, with fields added only when they are needed
    file: right/recursion.ts
