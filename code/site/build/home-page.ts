import type { Exercise, Lesson } from "../../course/course.ts";
import { ROUTES } from "../../course/outline.ts";
import { courseOn, roundTime, routeMinutes } from "../../course/routes.ts";
import { type Html, html } from "../../terminal/html.ts";
import { say } from "../wording.ts";
import { isCheckedInBrowser } from "./in-browser.ts";
import { addPage, type Site } from "./layout.ts";
import { exercisePath, lessonPath } from "./links.ts";
import { localLink } from "./local-page.ts";

const words = say.home;

export function addHomePage(site: Site): void {
  const { course, isAssignment } = site;
  const parts = ROUTES.map((route) => ({ route, ...courseOn(route, course) }));
  const routesOf = (unit: Lesson | Exercise): string =>
    parts
      .filter(({ lessons, exercises }) => [...lessons, ...exercises].includes(unit))
      .map(({ route }) => route)
      .join(" ");
  const [firstLesson] = course.lessons;
  const firstExercise = (isAssignment ? course : courseOn("core", course)).exercises[0];

  addPage(site, "", "docs", (prose) => {
    const exerciseItem = (exercise: Exercise): Html =>
      html`<li data-routes="${routesOf(exercise)}"><a href="${exercisePath(exercise)}">${prose.inline(exercise.title)} <small>${exercise.id}${!isCheckedInBrowser(exercise) && ` · ${words.isLocal}`}</small></a> <span data-exercise="${exercise.id}"></span></li>`;
    const lessons = course.lessons.map(
      (
        lesson,
      ) => html`<section data-routes="${routesOf(lesson)}"><p class="kicker">${say.lesson.number(lesson.folder.slice(0, 2))}</p>
<h3><a href="${lessonPath(lesson)}">${prose.inline(lesson.title)}</a></h3><ul>${course.exercises.filter((each) => each.lesson === lesson).map(exerciseItem)}</ul></section>`,
    );
    const routes = ROUTES.map(
      (route) =>
        html`<label><input type="radio" name="route" value="${route}"> <span><b>${say.routes[route].name}</b> · ${say.time(...roundTime(routeMinutes(route, course)))}<br>${say.routes[route].purpose}</span></label>`,
    );
    const references = Object.entries(words.pages).map(
      ([name, text]) =>
        html`<li><a href="${site.links.pageFor(`${name}.md`, "docs")}">${text}</a></li>`,
    );
    const body = html`<div class="hero"><h1>${words.title}</h1><p>${words.lead}</p>
<p class="actions"><a id="resume" class="button primary" href="./" hidden>${words.resume}</a>
${firstExercise && html`<a class="button primary" href="${exercisePath(firstExercise)}">${words.firstExercise}</a>`}
${firstLesson && html`<a class="button" href="${lessonPath(firstLesson)}">${words.firstLesson}</a>`}</p></div>
${!isAssignment && html`<fieldset class="choices if-scripted"><legend><h2>${words.routes}</h2></legend>${routes}</fieldset>`}
<h2>${words.lessons}</h2><p><span id="tally" aria-live="polite"></span></p><div class="lessons">${lessons}</div>
<h2>${words.reference}</h2><ul>${references}<li>${localLink("")}</li></ul>`;
    return { kind: "home", title: words.title, body };
  });
}
