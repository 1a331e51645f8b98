import { Marked, type RendererObject } from "marked";
import { RULE_LINK } from "../../course/citations.ts";
import { slugOf } from "../../course/outline.ts";
import { allRules } from "../../course/rules.ts";
import { Html, html } from "../../terminal/html.ts";
import { say } from "../wording.ts";
import { codeBlock, diagramBlock } from "./blocks.ts";
import type { Links } from "./links.ts";

/** The only markup that a page of the course may have. Any other is shown as text. */
const ALLOWED_TAG = /(<\/?(?:details|summary|a)>|<a id="[\w-]+">)/;

export interface Sources {
  links: Links;
  glossary: Map<string, string>;
}

/** Renders the Markdown of one page, and collects the rules and terms that it explains in place. */
export class Prose {
  /** The way from this page to the site's root. */
  readonly root: string;
  readonly #sources: Sources;
  #folder: string;
  readonly #notes = new Map<string, Html>();
  readonly #marked: Marked;
  readonly #explainable: RegExp;
  #isPlain = false;

  /** `folder` is where the Markdown is in the repository. */
  constructor(path: string, folder: string, sources: Sources) {
    this.root = "../".repeat(path.split("/").length - 1) || "./";
    this.#sources = sources;
    this.#folder = folder;
    this.#explainable = rulesAndPhrasesOf(sources.glossary);
    this.#marked = new Marked({ renderer: this.#renderer() });
  }

  block(markdown: string): Html {
    const text = this.#marked.parse(markdown.replace(RULE_LINK, ""), { async: false });
    const scroller =
      html`<div class="scroll" tabindex="0" role="group" aria-label="${say.lesson.table}">`.text;
    return new Html(
      text.replaceAll("<table>", `${scroller}<table>`).replaceAll("</table>", "</table></div>"),
    );
  }

  /** For Markdown that belongs to another page, in `folder`. Its links keep their targets. */
  quoted(markdown: string, folder: string): Html {
    const own = this.#folder;
    this.#folder = folder;
    const text = this.block(markdown.replaceAll("](#", "](README.md#"));
    this.#folder = own;
    return text;
  }

  /** For a link, a label or a note, where a button would be in the way. */
  inline(markdown: string): Html {
    return new Html(
      this.#plainly(() => this.#marked.parseInline(markdown.trim(), { async: false })),
    );
  }

  /** Called last. A popover needs no script. */
  notes(): Html {
    return html`${[...this.#notes].map(([id, note]) => html`<div popover id="${id}">${note}</div>`)}`;
  }

  #plainly(render: () => string): string {
    const before = this.#isPlain;
    this.#isPlain = true;
    const text = render();
    this.#isPlain = before;
    return text;
  }

  #renderer(): RendererObject {
    const prose = this;
    return {
      code: ({ text, lang = "" }) =>
        (lang === "mermaid" && text.startsWith("sequenceDiagram")
          ? diagramBlock(text)
          : codeBlock(text, lang)
        ).text,
      html: ({ text }) =>
        text
          .replace(/<!--[\s\S]*?-->/g, "")
          .split(ALLOWED_TAG)
          .map((part, at) => (at % 2 ? part : html`${part}`.text))
          .join(""),
      image: ({ text }) => html`${text}`.text,
      heading({ tokens, text, depth }) {
        const content = prose.#plainly(() => this.parser.parseInline(tokens));
        return `<h${depth} id="${slugOf(text)}">${content}</h${depth}>`;
      },
      link({ href, tokens }) {
        const content = new Html(prose.#plainly(() => this.parser.parseInline(tokens)));
        const isKept = /^(https?:|#)/.test(href);
        const page = isKept ? undefined : prose.#sources.links.pageFor(href, prose.#folder);
        return (
          isKept || page
            ? html`<a href="${page ? prose.root + page : href}">${content}</a>`
            : content
        ).text;
      },
      strong({ text, tokens }) {
        const content = new Html(prose.#plainly(() => this.parser.parseInline(tokens)));
        return html`<strong>${prose.#term(text, content)}</strong>`.text;
      },
      text: (token) => ("tokens" in token && token.tokens ? false : prose.#withNotes(token.text)),
    };
  }

  #withNotes(text: string): string {
    const parts = text.split(this.#explainable);
    const noted = (part: string): Html =>
      part.startsWith("[") ? this.#rule(part) : this.#term(part, html`${part}`);
    return html`${parts.map((part, at) => (at % 2 ? noted(part) : part))}`.text;
  }

  #rule(citation: string): Html {
    const rule = allRules().get(citation.slice(1, -1));
    if (!rule || this.#isPlain) return html`${citation}`;
    const { id, level, line, specUrl } = rule;
    const spec = specUrl && html` <a href="${specUrl}">${say.lesson.spec}</a>`;
    this.#notes.set(`rule-${id}`, html`<b>${id} (${level})</b> ${this.inline(line)}${spec}`);
    return html`<button type="button" class="rule" popovertarget="rule-${id}">${id}</button>`;
  }

  /** Only the first use on a page is marked. */
  #term(words: string, shown: Html): Html {
    const { glossary } = this.#sources;
    const plain = words.toLowerCase().replaceAll("`", "").replace(/\s+/g, " ");
    const term = [plain, plain.replace(/s$/, "")].find((each) => glossary.has(each));
    const id = `term-${slugOf(term ?? "")}`;
    if (!term || this.#isPlain || this.#notes.has(id)) return shown;
    this.#notes.set(id, html`<b>${shown}</b> ${this.inline(glossary.get(term) ?? "")}`);
    return html`<button type="button" class="term" popovertarget="${id}">${shown}</button>`;
  }
}

/** A single word may be meant in another sense, so it is explained only where it is in bold. */
function rulesAndPhrasesOf(glossary: Sources["glossary"]): RegExp {
  const phrases = [...glossary.keys()].filter((term) => /^[a-z]+[ -][a-z -]+$/.test(term));
  return new RegExp(`(\\[[A-Z]+-\\d+\\]|\\b(?:${phrases.join("|") || "(?!)"})s?\\b)`, "i");
}
