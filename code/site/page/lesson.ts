import { answerTo, hasKey, recordAnswer } from "../../course/answers.ts";
import type { Option, Question } from "../../course/quiz.ts";
import type { ExampleData, LessonData } from "../data.ts";
import { say } from "../wording.ts";
import { all, byId, fill, pageData } from "./dom.ts";
import type { ExampleBench } from "./example.ts";
import { showProgress } from "./progress-view.ts";
import { progress, write } from "./storage.ts";

const lesson = pageData<LessonData>();

export function start(): void {
  for (const question of lesson.quiz) ask(question);
  for (const button of all(".show-all")) {
    button.onclick = () => {
      document.documentElement.dataset.showsAll = "";
      showProgress();
    };
  }
  addEventListener("hashchange", showProgress);

  const reading = new IntersectionObserver(
    (entries) => {
      const step = entries.findLast(({ isIntersecting }) => isIntersecting)?.target;
      if (step) write("place", `lessons/${lesson.id}/#${step.id}`);
    },
    { rootMargin: "0px 0px -70%" },
  );
  for (const step of all("section[data-routes]")) reading.observe(step);

  if (lesson.example) offerExample(lesson.example);
}

/** There is one editor for the example, and it moves to the step where the reader asks for it. */
function offerExample(example: ExampleData): void {
  let bench: Promise<ExampleBench> | undefined;
  function load(): Promise<ExampleBench> {
    bench ??= import("./example.ts").then(({ exampleBench }) => exampleBench(lesson.id, example));
    return bench;
  }

  const folded = byId<HTMLDetailsElement>("example-source");
  folded.ontoggle = async () => folded.open && fill(byId("example-editor"), (await load()).element);
  for (const link of all("[data-file]")) {
    link.onclick = async (event) => {
      event.preventDefault();
      const { element, show } = await load();
      folded.open = false;
      link.closest(".try")?.after(element);
      show(link.dataset.file ?? "", link.dataset.part);
      link.closest(".try")?.scrollIntoView();
    };
  }
}

function ask(question: Question): void {
  const form = byId(`question-${question.id}`);
  if (!form) return;
  const inputs = [...form.querySelectorAll("input")];

  function show(option: Option): void {
    const verdict = option.correct ? say.lesson.right : say.lesson.wrong;
    fill(form.querySelector("output") as Element, hasKey(question) ? verdict : say.lesson.noKey);
    form.querySelector("details")?.setAttribute("open", "");
    form.classList.add("answered");
  }

  const earlier = question.options.findIndex(
    ({ text }) => text === answerTo(progress, lesson, question)?.picked,
  );
  if (question.options[earlier]) {
    inputs[earlier]?.click();
    show(question.options[earlier]);
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    const option = question.options[inputs.findIndex(({ checked }) => checked)];
    if (!option) return;
    // Once the right answer is on the screen, another pick would prove nothing.
    if (!hasKey(question) || !answerTo(progress, lesson, question))
      recordAnswer(progress, lesson, lesson.quiz, question, option);
    show(option);
  };
}
