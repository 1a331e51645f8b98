- original: "() => null"
  replacement: "() => undefined"
  reason: The value is read only through ?., which treats null and undefined alike.
