import { renderMarkdown } from "../terminal/markdown.ts";
import { screenWidth } from "../terminal/style.ts";

/** Gives a `renderMarkdown` that remembers its results, because each scroll draws the page again. */
export function cachingRenderer(): (markdown: string) => string {
  const rendered = new Map<string, string>();
  return (markdown) => {
    const key = `${screenWidth()} ${markdown}`;
    const text = rendered.get(key) ?? renderMarkdown(markdown);
    rendered.set(key, text);
    return text;
  };
}
