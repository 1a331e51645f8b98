import type { JsonObject } from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

/** A message as it was recorded, which may break the rules. */
export interface Message extends JsonObject {
  params?: JsonObject;
  result?: JsonObject;
}

export interface Exchange {
  request: Message;
  status: number;
  /** The response's headers, with their names in lower case. */
  headers: Record<string, string>;
  response: Message;
}

export function normalize(transcript: Exchange[]): Exchange[] {
  // <solution>
  // These last for the whole transcript, since one exchange refers to another.
  const id = standIns(
    "id",
    (value) => isString(value) || Number.isInteger(value),
  );
  const cursor = standIns("cursor", isString);
  const state = standIns("state", isString);

  const copy = structuredClone(transcript);
  for (const { request, headers, response } of copy) {
    id(request, "id");
    cursor(request.params, "cursor");
    state(request.params, "requestState");
    id(response, "id");
    cursor(response.result, "nextCursor");
    state(response.result, "requestState");
    delete headers.date;
    delete headers["content-length"];
  }
  return copy;
  // <stub>
  //| return todo("replace what may vary between runs, and keep the rest");
  // </solution>
}
// <solution>

/** Gives a function that puts a numbered stand-in in one field of an object. */
function standIns(kind: string, isValid: (value: unknown) => boolean) {
  // A Map tells 7 from "7", which an object's keys would not.
  const names = new Map<unknown, string>();
  return (owner: JsonObject | undefined, field: string): void => {
    if (!owner) return;
    const value = owner[field];
    // A value of the wrong type is a fault, and has to stay in sight.
    if (!isValid(value)) return;
    if (!names.has(value)) names.set(value, `<${kind}-${names.size + 1}>`);
    owner[field] = names.get(value);
  };
}

function isString(value: unknown): boolean {
  return typeof value === "string";
}
// </solution>
