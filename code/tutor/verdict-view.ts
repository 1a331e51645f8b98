import type { Status, Verdict } from "../checker/verdict.ts";
import { color, indent, safe } from "../terminal/style.ts";
import { wrapLines } from "../terminal/wrap.ts";

const MARKS: Record<Status, string> = {
  passed: color.green("✓"),
  failed: color.red("✗"),
  skipped: color.yellow("-"),
};

export function verdictLine({ id, status, checks }: Verdict): string {
  const passed = checks.filter((check) => check.status === "passed").length;
  return `${MARKS[status]} ${id} ${status}: ${passed} of ${checks.length} checks pass`;
}

/** One failure is explained in full, because the others often have the same cause. */
export function renderVerdict(verdict: Verdict): string {
  const { checks, output } = verdict;
  const first = checks.find(({ status }) => status !== "passed");
  const parts = [
    color.bold(verdictLine(verdict)),
    first && `${MARKS[first.status]} ${safe(first.name)}\n${indent(safe(first.message))}`,
    output && `${color.bold("Your code printed:")}\n${indent(safe(output))}`,
    checks.length > 1 &&
      checks.map(({ name, status }) => `${MARKS[status]} ${safe(name)}`).join("\n"),
  ];
  return wrapLines(parts.filter(Boolean).join("\n\n"));
}
