import type { JsonObject } from "mcp-workbook/protocol";

interface Exchange {
  request: JsonObject & { params?: JsonObject };
  status: number;
  headers: Record<string, string>;
  response: JsonObject & { result?: JsonObject };
}

export function normalize(transcript: Exchange[]): Exchange[] {
  const seen = {
    id: [] as unknown[],
    cursor: [] as unknown[],
    state: [] as unknown[],
  };

  function swap(
    owner: JsonObject,
    field: string,
    kind: keyof typeof seen,
  ): JsonObject {
    const value = owner[field];
    if (
      typeof value !== "string" &&
      !(kind === "id" && Number.isInteger(value))
    )
      return owner;
    if (!seen[kind].includes(value)) seen[kind].push(value);
    return { ...owner, [field]: `<${kind}-${seen[kind].indexOf(value) + 1}>` };
  }

  const opaque = (owner: JsonObject, cursorField: string): JsonObject =>
    swap(swap(owner, cursorField, "cursor"), "requestState", "state");

  return transcript.map(({ request, status, headers, response }) => {
    const { date, "content-length": length, ...kept } = headers;
    return {
      request: {
        ...swap(request, "id", "id"),
        ...(request.params && { params: opaque(request.params, "cursor") }),
      },
      status,
      headers: kept,
      response: {
        ...swap(response, "id", "id"),
        ...(response.result && {
          result: opaque(response.result, "nextCursor"),
        }),
      },
    };
  });
}
