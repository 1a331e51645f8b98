import { type Html, html } from "../../terminal/html.ts";
import { say } from "../wording.ts";
import { isCheckedInBrowser } from "./in-browser.ts";
import type { Site } from "./layout.ts";
import { exercisePath } from "./links.ts";
import { localLink } from "./local-page.ts";
import type { Offer } from "./offers.ts";
import type { Prose } from "./prose.ts";

const words = say.instead;

export function offersView(offers: Offer[], { course }: Site, { root }: Prose): Html {
  const note = (text: string, ...links: (Html | undefined)[]): Html =>
    html`<p class="instead"><span>${text}</span> ${links}</p>`;
  const link = (path: string, text: string): Html => html`<a href="${root}${path}">${text}</a> `;

  function view(offer: Offer): Html {
    if (offer.kind === "example")
      return html`<p><a class="button" href="#example" data-file="${offer.file}" data-part="${offer.part}">${words.example(offer.file)}</a></p>`;
    if (offer.kind === "designer") return note(words.noCommand, link("designer/", words.designer));
    if (offer.kind === "local") {
      const { similar } = offer;
      return note(words.local, similar && link(`${similar}/`, words[similar]), localLink(root));
    }
    const exercise = course.exercises.find(({ id }) => id === offer.exercise);
    return exercise && isCheckedInBrowser(exercise)
      ? note(words.noCommand, link(`${exercisePath(exercise)}#server`, words.panel(exercise.id)))
      : view({ kind: "local" });
  }
  return html`${offers.map(view)}`;
}
