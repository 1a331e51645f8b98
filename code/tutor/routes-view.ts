import { ROUTES, type Route } from "../course/outline.ts";
import { describeTime, ROUTE_PURPOSES, routeMinutes } from "../course/routes.ts";
import type { Workspace } from "../course/workspace.ts";
import { color } from "../terminal/style.ts";
import { wrap } from "../terminal/wrap.ts";

/** Each route with its purpose, its time and the progress on it, after a mark such as "1.". */
export function renderRoutes(
  workspace: Workspace,
  markOf: (route: Route, index: number) => string,
): string {
  const lines = ROUTES.map((route, index) => {
    const { passed, total } = workspace.tally(route);
    const facts = `${describeTime(routeMinutes(route, workspace.course))}, ${passed} of ${total} exercises passed`;
    const name = `${markOf(route, index)} ${route}  `;
    const margin = " ".repeat(name.length);
    const purpose = wrap(ROUTE_PURPOSES[route], undefined, name, margin).replace(route, color.bold);
    return `${purpose}\n${color.dim(wrap(facts, undefined, margin))}`;
  });
  return lines.join("\n");
}
