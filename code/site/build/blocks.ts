import { parseDiagram } from "../../terminal/diagram.ts";
import { piecesOf } from "../../terminal/highlight.ts";
import { type Html, html } from "../../terminal/html.ts";
import { say } from "../wording.ts";

export function codeBlock(code: string, language: string): Html {
  const pieces = piecesOf(code, language === "sh" ? "" : language).map(([kind, text]) =>
    kind ? html`<span class="${kind}">${text}</span>` : text,
  );
  return html`<pre><code>${pieces}</code></pre>`;
}

/** A sequence diagram on a grid, with two columns for each party. Its text wraps, as a picture's would not. */
export function diagramBlock(mermaid: string): Html {
  const { names, steps } = parseDiagram(mermaid);
  const rows = steps.map(({ from, to = from, label }, index) => {
    const [first, last] = [Math.min(from, to), Math.max(from, to)];
    const columns = from === to ? `${2 * from + 1} / span 2` : `${2 * first + 2} / ${2 * last + 2}`;
    const kind = from === to ? "note" : from < to ? "forth" : "back";
    const parties =
      from === to ? names[from] : say.lesson.between(names[from] ?? "", names[to] ?? "");
    return html`<p class="${kind}" style="grid-area: ${index + 2} / auto; grid-column: ${columns}"><span class="spoken">${parties}: </span>${label}</p>`;
  });
  const heads = names.map((name) => html`<b aria-hidden="true">${name}</b>`);
  return html`<figure class="scroll" tabindex="0" aria-label="${say.lesson.diagram}"><div class="diagram" style="--parties: ${names.length}">${heads}${rows}</div></figure>`;
}
