- original: cursor === undefined
  replacement: "false"
  line: await fetchPage(
  reason: JSON leaves out a property that is undefined, so the same request is sent.
