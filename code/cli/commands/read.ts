import { loadCourse, readPage } from "../../course/course.ts";
import { findLesson } from "../../course/find.ts";
import { renderMarkdown } from "../../terminal/markdown.ts";

export function run(lesson: string): void {
  console.log(renderMarkdown(readPage(findLesson(loadCourse(), lesson))));
}
