import { renderMarkdown } from "../terminal/markdown.ts";

/** `total` is how many the exercise has. Ours have three, and a teacher's can have any number. */
export function renderHints(hints: string[], total = 3): string[] {
  return hints.map((hint, index) => renderMarkdown(`## Hint ${index + 1} of ${total}\n\n${hint}`));
}
