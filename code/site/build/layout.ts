import { createHash } from "node:crypto";
import type { Course } from "../../course/course.ts";
import { Html, html } from "../../terminal/html.ts";
import type { Assets } from "../data.ts";
import { FRAME_SCRIPT } from "../frame.ts";
import { LANGUAGE, say } from "../wording.ts";
import type { SiteFiles } from "./files.ts";
import { Prose, type Sources } from "./prose.ts";

export interface Site extends Sources {
  course: Course;
  isAssignment: boolean;
  hasSolutions: boolean;
  files: SiteFiles;
  assets: Assets;
  main: string;
  style: string;
}

export interface Page {
  /** The script that the page runs, and the class of its layout. */
  kind: string;
  title: string;
  body: Html;
  data?: object;
}

// The frame for the learner's code inherits this policy, and it needs eval. The page runs no such code.
const POLICY = [
  "default-src 'self'",
  `script-src 'self' 'unsafe-eval' 'sha256-${createHash("sha256").update(FRAME_SCRIPT).digest("base64")}'`,
  "worker-src 'self' blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
].join("; ");

const ICON = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#0b5cad"/><path d="m4 8 3 3 5-6" fill="none" stroke="#fff" stroke-width="2"/></svg>')}`;

/** `folder` is where the page's Markdown is in the repository. */
export function addPage(
  site: Site,
  path: string,
  folder: string,
  make: (prose: Prose) => Page,
): void {
  const prose = new Prose(path, folder, site);
  const { kind, title, body, data } = make(prose);
  const { root } = prose;
  const json = JSON.stringify({ ...data, root, assets: site.assets }).replaceAll("<", "\\u003c");
  const link = (to: string, text: string): Html =>
    html`<a href="${root}${to}"${to === path && html` aria-current="page"`}>${text}</a>`;
  const tools = (["wire", "replicas", "designer", "search", "work"] as const).map((name) =>
    link(`${name}/`, say.nav[name]),
  );

  const page = html`<!doctype html>
<html lang="${LANGUAGE.tag}" dir="${LANGUAGE.direction}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${say.pageTitle(title)}</title>
<link rel="icon" href="${ICON}"><link rel="stylesheet" href="${root}${site.style}">
<script type="module" src="${root}${site.main}"></script>
<body data-page="${kind}"><header><a class="skip" href="#content">${say.skip}</a>
<a class="name" href="${root}">${say.name}</a><nav aria-label="${say.nav.label}">${link("", say.nav.course)}${tools}</nav></header>
<div role="alert"><p id="not-saved" class="alert" hidden>${say.notSaved} <button type="button" id="rescue">${say.work.download}</button></p><p id="trouble" class="alert" hidden></p></div>
<main id="content">${body}${prose.notes()}</main>
<script type="application/json" id="page-data">${new Html(json)}</script></html>
`;
  site.files.set(path, page.text);
}

export const NEEDS_SCRIPT = html`<noscript><p class="alert">${say.needsScript}</p></noscript>`;
