// The pages that are not lessons or exercises. Their scripts fill them in.
import { join } from "node:path";
import { readText } from "../../course/files.ts";
import { PACKAGE_ROOT } from "../../course/paths.ts";
import { allRules, ruleById } from "../../course/rules.ts";
import { SKILL_FILE, WORKED_DESIGN } from "../../designer/skill.ts";
import { type Html, html } from "../../terminal/html.ts";
import { FAULTS, OUTCOMES } from "../../wire/faults.ts";
import type { DesignerData, WireData } from "../data.ts";
import { say } from "../wording.ts";
import { codeBlock } from "./blocks.ts";
import { resultsView } from "./exercise-page.ts";
import { addPage, NEEDS_SCRIPT, type Site } from "./layout.ts";
import { localLink } from "./local-page.ts";

export function addToolPages(site: Site): void {
  const add = (kind: string, title: string, content: Html, data?: object): void =>
    addPage(site, `${kind}/`, "", () => ({
      kind,
      title,
      data,
      body: html`<h1>${title}</h1>${NEEDS_SCRIPT}${content}`,
    }));

  const wire: WireData = {
    rules: Object.fromEntries(FAULTS.map(({ rule }) => [rule, ruleById(rule)])),
  };
  const designer: DesignerData = {
    design: readText(join(PACKAGE_ROOT, WORKED_DESIGN)).replace(/^# yaml-language-server.*\n/m, ""),
    rules: Object.fromEntries([...allRules().keys()].map((id) => [id, site.links.toRule(id)])),
  };
  const skill = site.files.addAsset("skill.md", readText(join(PACKAGE_ROOT, SKILL_FILE)));
  add("wire", say.wire.title, wireView(), wire);
  add("replicas", say.replicas.title, replicasView());
  add("designer", say.designer.title, designerView(skill), designer);
  add("work", say.nav.work, workView());
  add(
    "search",
    say.nav.search,
    html`<label>${say.search.label} <input type="search" id="query"></label><p id="count" aria-live="polite"></p><ol id="results"></ol>`,
  );
}

function wireView(): Html {
  const words = say.wire;
  const guesses = OUTCOMES.map(
    ({ name }) => html`<label><input type="radio" name="guess"> <span>${name}</span></label>`,
  );
  return html`<p>${words.intro}</p><div class="beside"><form id="wire">
<label>${words.request} <select id="request"></select></label><label>${words.fault} <select id="fault"></select></label>
<label>${words.draft} <textarea id="draft" rows="12" dir="ltr" spellcheck="false" aria-describedby="headers"></textarea></label><p id="headers" class="quiet">${words.headers}</p>
<fieldset><legend>${words.predict}</legend>${guesses}</fieldset><button class="primary">${words.send}</button></form><div id="exchange" tabindex="-1" data-waiting="${words.waiting}"></div></div>`;
}

function replicasView(): Html {
  const words = say.replicas;
  const modes = Object.entries(words.modes).map(
    ([mode, text], index) =>
      html`<label><input type="radio" name="mode" value="${mode}"${index === 0 && " checked"}> <span>${text}</span></label>`,
  );
  const replicas = [1, 2, 3].map(
    (number) =>
      html`<div class="replica"><b>${words.replica(number)}</b><span></span><button type="button">${words.kill(number)}</button></div>`,
  );
  return html`<p>${words.intro}</p><fieldset id="modes" class="choices"><legend>${words.mode}</legend>${modes}</fieldset>
<p class="actions"><button id="send" class="primary">${words.send}</button> <button id="reconnect">${words.reconnect}</button></p>
<div class="picture"><div id="client"><b>${words.client}</b></div><div id="balancer"><b>${words.balancer}</b></div>${replicas}</div><div id="packet"></div>
<h2>${words.log}</h2><p id="tally"></p><ul id="log" class="checks" aria-live="polite"></ul>`;
}

function designerView(skill: string): Html {
  const words = say.designer;
  return html`<p>${words.intro}</p>
<div class="beside"><div id="editor"></div>${resultsView()}</div>
<p>${words.skillIntro} <a href="../${skill}" download="SKILL.md">${words.skill}</a></p>
<p>${words.local}</p>${codeBlock("npm start -s -- design build design.yaml --project ../my-server", "sh")}<p>${localLink("../")}</p>`;
}

function workView(): Html {
  const words = say.work;
  return html`<p>${words.intro}</p><h2>${words.handIn}</h2>
<form id="hand-in"><label>${words.name} <input id="name" autocomplete="name"></label><label>${words.id} <input id="id"></label><button class="primary">${words.download}</button></form>
<p>${words.local}</p>${codeBlock("npm start -s -- load hand-in.zip", "sh")}<p>${localLink("../")}</p>
<h2>${words.load}</h2><p>${words.loadIntro}</p><label>${words.file} <input type="file" id="file" accept=".zip"></label><p id="loaded" aria-live="polite"></p>`;
}
