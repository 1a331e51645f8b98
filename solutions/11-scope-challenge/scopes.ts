import { readChallenge } from "mcp-workbook/auth";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

export interface Policy {
  metadataUrl: string;
  /** The narrower scopes that each broad one directly implies. */
  implies: ReadonlyMap<string, readonly string[]>;
}

export interface Refusal {
  status: number;
  headers: { "www-authenticate"?: string };
}

/** The server's side: how to refuse the call, or undefined if it may go ahead. */
export function refusalFor(
  needed: readonly string[],
  granted: readonly string[],
  { metadataUrl, implies }: Policy,
): Refusal | undefined {
  // <solution>
  const held = new Set(granted);
  // The loop also visits the scopes that it adds, so it follows a chain to its end.
  for (const scope of held) {
    for (const narrower of implies.get(scope) ?? []) held.add(narrower);
  }
  if (needed.every((scope) => held.has(scope))) return undefined;

  const parameters = [
    'error="insufficient_scope"',
    `resource_metadata="${metadataUrl}"`,
    // All that the call needs, so that a token with just these scopes is enough.
    `scope="${needed.join(" ")}"`,
  ];
  return {
    status: 403,
    headers: { "www-authenticate": `Bearer ${parameters.join(", ")}` },
  };
  // <stub>
  //| return todo("in refusalFor, return a 403 challenge unless every needed scope is granted");
  // </solution>
}

/** The client's side: the scopes to ask for next, or undefined if a step-up cannot help. */
export function stepUp(
  asked: readonly string[],
  { status, headers }: Refusal,
): string[] | undefined {
  // <solution>
  const { error, scope } = readChallenge(headers);
  if (status !== 403 || error !== "insufficient_scope" || !scope)
    return undefined;

  const challenged = scope.split(" ");
  // We asked for all of these before, and the issuer did not grant them.
  if (challenged.every((name) => asked.includes(name))) return undefined;
  // The new token replaces the old one, so it needs the earlier scopes too.
  return [...new Set([...asked, ...challenged])];
  // <stub>
  //| return todo("in stepUp, add the challenged scopes to the earlier ones");
  // </solution>
}
