wrong:
  - name: the operands are the wrong way round
    caughtBy: returns a minus b
    edits:
      - find: "a - b"
        replace: "b - a"
  - name: a difference is never negative
    caughtBy: returns a minus b
    edits:
      - find: "a - b"
        replace: "Math.abs(a - b)"
  - name: listing a property makes it required
    caughtBy: refuses a missing argument
    edits:
      - find: |2-
                  required: ["a", "b"],
                  additionalProperties: false,
                },
                outputSchema: {
                  type: "object",
                  properties: { difference
        replace: |2-
                  additionalProperties: false,
                },
                outputSchema: {
                  type: "object",
                  properties: { difference
  - name: structured content is enough by itself
    caughtBy: repeats the result as JSON text
    edits:
      - find: "structured({ difference: a - b })"
        replace: "({ content: [], structuredContent: { difference: a - b } })"
  - name: the handler can refuse in place of the schema
    caughtBy: describes its arguments
    edits:
      - find: >-
          additionalProperties: false, },
          outputSchema: { type: "object", properties: { difference
        replace: '}, outputSchema: { type: "object", properties: { difference'
      - find: "({ a, b }) => structured({ difference: a - b })"
        replace: >-
          ({ a, b, ...rest }) => Object.keys(rest).length > 0
          ? { content: [{ type: "text", text: "Give only a and b." }], isError: true }
          : structured({ difference: a - b })

right:
  - name: the result is built by hand
    edits:
      - find: "structured({ difference: a - b })"
        replace: >-
          ({ content: [{ type: "text", text: JSON.stringify({ difference: a - b }, null, 2) }],
          structuredContent: { difference: a - b } })
