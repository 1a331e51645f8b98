import { type Html, html } from "../../terminal/html.ts";
import { say } from "../wording.ts";
import { codeBlock } from "./blocks.ts";
import { addPage, type Site } from "./layout.ts";

const PATH = "local/";
const words = say.local;

/** `root` is the way from the linking page to the site's root. */
export function localLink(root: string): Html {
  return html`<a href="${root}${PATH}">${words.link}</a>`;
}

export function addLocalPage(site: Site): void {
  addPage(site, PATH, "", ({ root }) => {
    const toWork = html`<a href="${root}work/">${say.nav.work}</a>`;
    const body = html`<h1>${words.title}</h1><p>${words.intro}</p><ol>
<li><p>${words.install}</p></li>
<li><p>${words.download} ${toWork}</p></li>
<li><p>${words.load}</p>${codeBlock("npm start -s -- load hand-in.zip", "sh")}</li>
<li><p>${words.start}</p>${codeBlock("npm start", "sh")}</li></ol>
<p>${words.back}</p>${codeBlock("npm start -s -- submit", "sh")}`;
    return { kind: "local", title: words.title, body };
  });
}
