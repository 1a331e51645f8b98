// The course is written for a terminal. This finds what the site can offer in place of each command.
import type { Part } from "../../course/outline.ts";
import { EXAMPLE_FILE } from "../data.ts";
import { say } from "../wording.ts";

export type Offer =
  | { kind: "example"; file: string; part?: string }
  | { kind: "panel"; exercise: string }
  | { kind: "designer" }
  /** The page cannot do it. `similar` is a page that shows the same idea. */
  | { kind: "local"; similar?: "wire" | "replicas" };

const EXAMPLE_COMMAND = /`npm start -s -- example \d+`/g;
const CODE = /^```\w*\n([\s\S]*?)^```$|`([^`]+)`/gm;
const COMMAND = /^(?:\w+=\S+ )?((?:npm|npx|curl|docker|deno)\b.*)/gm;

export function withoutExampleCommand(markdown: string): string {
  return markdown.replace(EXAMPLE_COMMAND, say.example.inPlaceOfCommand);
}

/** One offer of each kind, for the commands in the text. */
export function offersFor(markdown: string): Offer[] {
  const offers = [...markdown.matchAll(CODE)]
    .flatMap(([, block, inline = ""]) => [
      ...(block ?? inline.replace(/\s+/g, " ")).matchAll(COMMAND),
    ])
    .map(([, command = ""]) => offerFor(command));
  const hasMore = (offer: Offer): boolean => offer.kind === "local" && !!offer.similar;
  return [...new Set(offers.map(({ kind }) => kind))].flatMap((kind) => {
    const ofKind = offers.filter((offer) => offer.kind === kind);
    return ofKind.find(hasMore) ?? ofKind.slice(0, 1);
  });
}

function offerFor(command: string): Offer {
  const exercise = / -- call (?!.*--tasks).*--exercise ([\w-]+)/.exec(command)?.[1];
  if (exercise) return { kind: "panel", exercise };
  if (/ -- design (check|skill)\b/.test(command)) return { kind: "designer" };
  if (/^curl\b/.test(command)) return { kind: "local", similar: "wire" };
  if (/ -- lab (sessions|rolling-restart)/.test(command))
    return { kind: "local", similar: "replicas" };
  return { kind: "local" };
}

/**
 * The offers for each part of a step. `exampleFiles` is empty if the example does not run in a page.
 * The commands in a step's text are often for its "Try it", and then only that has the offer.
 */
export function offersIn(parts: Part[], exampleFiles: string[]): Offer[][] {
  const inText = parts.flatMap((part) => (part.kind === "text" ? part.markdown : [])).join("\n\n");
  const forTry = (markdown: string): Offer[] => {
    const example = exampleOffer(markdown, exampleFiles);
    if (example) return [example, ...offersFor(withoutExampleCommand(markdown))];
    const own = offersFor(markdown);
    return own.length > 0 ? own : offersFor(inText);
  };
  const atTry = parts.map((part) => (part.kind === "try" ? forTry(part.markdown) : []));
  const made = new Set(atTry.flat().map(({ kind }) => kind));
  return parts.map((part, at) => {
    if (part.kind === "details") return offersFor(part.markdown);
    if (part.kind !== "text") return atTry[at] ?? [];
    const offers = offersFor(part.markdown).filter(({ kind }) => !made.has(kind));
    for (const { kind } of offers) made.add(kind);
    return offers;
  });
}

function exampleOffer(markdown: string, files: string[]): Offer | undefined {
  const text = markdown.replace(/\s+/g, " ");
  if (files.length === 0 || !/-- example \d|\b[Rr]un the example\b/.test(text)) return undefined;
  const named = [...text.matchAll(/`([\w.-]+)`/g)].find(([, name = ""]) => files.includes(name));
  const part = /\bparts? "([^"]+)"(?!.*read the part)/.exec(text)?.[1];
  return { kind: "example", file: named?.[1] ?? EXAMPLE_FILE, part };
}
