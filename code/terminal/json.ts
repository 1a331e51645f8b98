/** JSON for people: a value stays on one line if it fits, and is opened up if it does not. */
export function formatJson(value: unknown, width = 76, indent = "", used = 0): string {
  const flat = oneLine(value, width);
  if (typeof value !== "object" || value === null || used + flat.length < width) return flat;
  const inner = `${indent}  `;
  const lines = entriesOf(value).map(([label, item]) => {
    return inner + label + formatJson(item, width, inner, inner.length + label.length);
  });
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return lines.length === 0 ? flat : `${open}\n${lines.join(",\n")}\n${indent}${close}`;
}

/** Gives up once it is past `room`, so that a large value is not rendered at every level. */
function oneLine(value: unknown, room: number): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  let text = "";
  for (const [label, item] of entriesOf(value)) {
    if (text.length > room) break;
    text += `${text ? ", " : ""}${label}${oneLine(item, room - text.length)}`;
  }
  if (Array.isArray(value)) return `[${text}]`;
  return text ? `{ ${text} }` : "{}";
}

function entriesOf(value: object): [label: string, item: unknown][] {
  if (Array.isArray(value)) return value.map((item) => ["", item]);
  return Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => [`${JSON.stringify(key)}: `, item]);
}
