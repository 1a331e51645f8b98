- original: '"tools/call"'
  replacement: '""'
  reason: A fixed label in the binding, which the task leaves free. Only tools/call reaches this code.
