import { renderMarkdown } from "../terminal/markdown.ts";

export function renderHints(hints: string[]): string[] {
  return hints.map((hint, index) => renderMarkdown(`## Hint ${index + 1} of 3\n\n${hint}`));
}
