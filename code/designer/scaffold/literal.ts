import { formatJson } from "../../terminal/json.ts";
import { safe } from "../../terminal/style.ts";

/** The only way that a designer's text enters generated source: as a JSON literal. */
export function literal(value: unknown, indent = ""): string {
  return safe(formatJson(value, 96, indent, indent.length)).replace(
    /[\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16)}`,
  );
}

/** "book_room" and "tool" give "bookRoomTool". The suffix keeps it from being a reserved word. */
export function identifier(name: string, kind: string): string {
  return `${name}_${kind}`.replace(/[_-]+(.)/g, (_all, letter: string) => letter.toUpperCase());
}
