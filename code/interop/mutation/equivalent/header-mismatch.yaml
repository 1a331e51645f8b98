- original: '"MCP-Protocol-Version"'
  replacement: '""'
  reason: It only names the header in the error's text, which the task leaves free.
- original: '"Mcp-Method"'
  replacement: '""'
  reason: It only names the header in the error's text, which the task leaves free.
- original: '"Mcp-Name"'
  replacement: '""'
  reason: It only names the header in the error's text, which the task leaves free.
