import stringWidth from "fast-string-width";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { drawDiagram } from "./diagram.ts";
import { highlight } from "./highlight.ts";
import { color, indent, screenWidth } from "./style.ts";
import { wrap, wrapLines } from "./wrap.ts";

/** Renders the workbook's own pages so that no line is wider than the terminal. */
export function renderMarkdown(markdown: string, width = screenWidth()): string {
  return blocks(Lexer.lex(markdown), width, "\n\n");
}

function blocks(tokens: Token[], width: number, between: string): string {
  const rendered = tokens.map((token) => block(token as MarkedToken, width));
  return rendered.filter(Boolean).join(between);
}

function block(token: MarkedToken, width: number): string {
  switch (token.type) {
    case "heading": {
      const title = wrap(inline(token.tokens), width);
      const rule = (token.depth === 1 ? "═" : "─").repeat(Math.min(stringWidth(title), width));
      return `${color.bold(color.cyan(title))}\n${color.dim(rule)}`;
    }
    case "paragraph":
    case "text":
      return wrap(inline(token.tokens ?? []), width);
    case "code":
      return indent(
        token.lang === "mermaid" ? drawDiagram(token.text, width - 2) : code(token, width - 2),
      );
    case "list":
      return token.items.map((item, index) => listItem(token, item, index, width)).join("\n");
    case "blockquote":
      return indent(blocks(token.tokens, width - 2, "\n\n"), color.dim("│ "));
    case "table":
      return table(token, width);
    case "html": {
      const summary = /<summary>(.*)<\/summary>/.exec(token.text)?.[1];
      return summary ? color.bold(wrap(`▾ ${summary}`, width)) : "";
    }
    default:
      return "";
  }
}

function code({ text, lang = "" }: Tokens.Code, width: number): string {
  return lang === "text" ? renderOutput(text, width) : highlight(wrapLines(text, width), lang);
}

/** What an example printed. Its section titles and its "Client → Server" lines are bold. */
export function renderOutput(text: string, width = screenWidth()): string {
  return wrapLines(text, width).replace(/^(?:── |\w[\w -]* → ).*$/gm, color.bold);
}

function listItem(list: Tokens.List, item: Tokens.ListItem, index: number, width: number): string {
  const bullet = list.ordered ? `${Number(list.start) + index}. ` : "- ";
  const body = blocks(item.tokens, width - bullet.length, "\n");
  return bullet + indent(body, " ".repeat(bullet.length)).trimStart();
}

function table({ header, rows }: Tokens.Table, width: number): string {
  const names = header.map((cell) => inline(cell.tokens));
  const cells = rows.map((row) => row.map((cell) => inline(cell.tokens)));
  const sizes = names.map((_name, column) =>
    Math.max(...[names, ...cells].map((row) => stringWidth(row[column] ?? ""))),
  );
  if (sizes.reduce((sum, size) => sum + size + 2, -2) > width) {
    const field = (cell: string, column: number): string =>
      column === 0
        ? wrap(color.bold(cell), width)
        : wrap(`${color.dim(`${names[column]}:`)} ${cell}`, width, "  ", "    ");
    return cells.map((row) => row.map(field).join("\n")).join("\n");
  }
  const line = (row: string[]): string =>
    row
      .map((cell, column) => cell + " ".repeat((sizes[column] ?? 0) - stringWidth(cell)))
      .join("  ")
      .trimEnd();
  const rule = color.dim(line(sizes.map((size) => "─".repeat(size))));
  return [color.bold(line(names)), rule, ...cells.map(line)].join("\n");
}

function inline(tokens: Token[]): string {
  return tokens.map((token) => span(token as MarkedToken)).join("");
}

function span(token: MarkedToken): string {
  switch (token.type) {
    case "strong":
      return color.bold(inline(token.tokens));
    case "em":
      return color.italic(inline(token.tokens));
    case "codespan":
      return color.isColorSupported ? color.yellow(token.text) : `\`${token.text}\``;
    case "link": {
      const label = inline(token.tokens);
      if (/^[A-Z]+-\d+$/.test(token.text)) return color.dim(`[${label}]`);
      const target = token.href.replace(/^(\.\.\/)+/, "");
      return token.text.includes(target) ? label : `${label} ${color.dim(`(${target})`)}`;
    }
    default: {
      const text = ("text" in token ? token.text : " ").replaceAll("\n", " ");
      // The links of rule ids are at the end of a page, so in a part of it they are plain text.
      return text.replace(/\[[A-Z]+-\d+\]/g, (id) => color.dim(id));
    }
  }
}
