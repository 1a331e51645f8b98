- original: 'items.get(item) ?? ""'
  replacement: 'items.get(item) && ""'
  reason: >-
    One copy's text starts with "undefined" on both sides. A repeated name's
    text does not, so it still differs from the approved one.
- original: '""'
  replacement: '"Stryker was here!"'
  line: items.set(item
  reason: Every text on both sides gets the same prefix, and texts are only compared.
