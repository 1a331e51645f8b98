wrong:
  - name: closing the root closes what is inside it
    caughtBy: refuses an unknown property
    edits:
      - find: 'required: ["grams"], additionalProperties: false,'
        replace: 'required: ["grams"],'
  - name: a pattern matches the whole string
    caughtBy: refuses a bad postcode
    edits:
      - find: '"^[0-9]{5}$"'
        replace: '"[0-9]{5}"'
  - name: a length limit implies a string
    caughtBy: refuses a bad address
    edits:
      - find: 'type: "string", minLength'
        replace: "minLength"
  - name: the mark is the whole header name
    caughtBy: marks the region
    edits:
      - find: '"Region"'
        replace: '"Mcp-Param-Region"'
  - name: more headers can do no harm
    caughtBy: marks no other argument
    edits:
      - find: "pattern:"
        replace: '"x-mcp-header": "Postcode", pattern:'
  - name: only input needs closing
    caughtBy: promises nothing but
    edits:
      - find: 'required: ["trackingId", "cents"], additionalProperties: false,'
        replace: 'required: ["trackingId", "cents"],'

right:
  - name: closed with unevaluatedProperties
    edits:
      - find: 'required: ["grams"], additionalProperties: false,'
        replace: 'required: ["grams"], unevaluatedProperties: false,'
  - name: the header name in lower case
    edits:
      - find: '"Region"'
        replace: '"region"'
