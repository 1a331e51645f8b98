wrong:
  - name: an empty _meta shows what a missing version does
    caughtBy: "step 1"
    edits:
      - find: "toolsList({ [MetaKey.clientCapabilities]: {} })"
        replace: "toolsList({})"
  - name: the server's first version will do
    caughtBy: retries with the best shared version
    edits:
      - find: "versions.find((version) => supported.includes(version))"
        replace: "supported[0]"
  - name: the server's order decides
    caughtBy: retries with the best shared version
    edits:
      - find: "versions.find((version) => supported.includes(version))"
        replace: "supported.find((version) => versions.includes(version))"
  - name: the newest shared version is the best
    caughtBy: retries with the best shared version
    edits:
      - find: "versions.find((version) => supported.includes(version))"
        replace: "versions.toSorted().findLast((version) => supported.includes(version))"
  - name: any error calls for another version
    caughtBy: returns other errors
    edits:
      - find: "error?.code !== ErrorCode.UnsupportedProtocolVersion"
        replace: "!error"
  - name: the server's refusal says enough
    caughtBy: says so when no version is shared
    edits:
      - find: "throw new Error(`No protocol version is shared: ${lists}`);"
        replace: "return response;"
  - name: error data always has the promised shape
    caughtBy: copes with a refusal
    edits:
      - find: "isObject(data) && Array.isArray(data.supported) ? data.supported : []"
        replace: "data.supported"
  - name: retry until it works
    caughtBy: retries only once
    edits:
      - find: "return listWithVersion(transport, shared);"
        replace: "return listWithSharedVersion(transport, [shared, ...versions]);"
  - name: McpClient does the work
    caughtBy: "step 2"
    edits:
      - find: "import type { Transport }"
        replace: "import { McpClient, type Transport }"
      - find: "const request = toolsList({ [MetaKey.protocolVersion]"
        replace: "new McpClient(transport); const request = toolsList({ [MetaKey.protocolVersion]"

right:
  - name: the client names itself, and skips the version that was refused
    edits:
      - find: "[MetaKey.protocolVersion]: version,"
        replace: >-
          [MetaKey.protocolVersion]: version,
          [MetaKey.clientInfo]: { name: "support-agent", version: "1.0.0" },
      - find: "versions.find((version) => supported.includes(version))"
        replace: "versions.slice(1).filter((version) => supported.includes(version))[0]"
