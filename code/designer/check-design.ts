import { loadCourse } from "../course/course.ts";
import { whereTaught } from "../course/sections.ts";
import { AUTHORIZATION } from "./criteria/authorization.ts";
import { HANDLES } from "./criteria/handles.ts";
import { DISCOVER, LISTS, METADATA } from "./criteria/protocol.ts";
import { TRANSPORT } from "./criteria/transport.ts";
import type { Design } from "./design-schema.ts";
import { type FormFault, parseDesign } from "./read-design.ts";

export const CRITERIA = [DISCOVER, METADATA, LISTS, HANDLES, TRANSPORT, AUTHORIZATION];

export interface DesignFinding extends FormFault {
  /** The id of a criterion, or "form" if the file is not a design at all. */
  criterion: string;
  rule: string;
  lesson?: string;
}

export interface CheckedDesign {
  /** Present once the file has the right form, whatever the findings. */
  design?: Design;
  findings: DesignFinding[];
}

export function checkDesign(source: string): CheckedDesign {
  const read = parseDesign(source);
  const lessons = new Map<string, string | undefined>();
  function cite(criterion: string, rule: string, fault: FormFault): DesignFinding {
    if (!lessons.has(rule)) lessons.set(rule, whereTaught(rule, loadCourse().lessons));
    return { ...fault, criterion, rule, lesson: lessons.get(rule) };
  }
  const findings =
    "faults" in read
      ? read.faults.map((fault) => cite("form", "WB-18", fault))
      : CRITERIA.flatMap(({ id, requirements }) =>
          requirements.flatMap(({ rule, fix, faults }) =>
            [...faults(read.design)].map(([path, message]) =>
              cite(id, rule, { line: read.lineOf(path), message, fix }),
            ),
          ),
        );
  return {
    design: "design" in read ? read.design : undefined,
    findings: findings.sort((a, b) => a.line - b.line),
  };
}
