import { ruleById } from "../course/rules.ts";
import { color, indent, safe } from "../terminal/style.ts";
import { wrapLines } from "../terminal/wrap.ts";
import type { Finding, ProbeReport } from "./probe.ts";

export function renderReport({ era, obstacle, findings }: ProbeReport): string {
  const withStatus = (status: string): Finding[] =>
    findings.filter((finding) => finding.status === status);
  const [passed, failed, skipped] = [
    withStatus("passed"),
    withStatus("failed"),
    withStatus("skipped"),
  ];
  const must = failed.filter(({ level }) => level === "MUST");
  const should = failed.filter(({ level }) => level !== "MUST");
  const reasons = [...new Set(skipped.map(({ message }) => message))].map((reason) => {
    const rules = skipped.filter(({ message }) => message === reason).map(({ rule }) => rule);
    return `  ${rules.length > 12 ? `${rules.length} rules` : rules.join(", ")}: ${safe(reason)}`;
  });
  const parts = [
    color.bold(`Era: ${era}`),
    obstacle && safe(obstacle),
    ...[...must, ...should].map(renderFailure),
    passed.length > 0 &&
      `${color.green("✓ Passed")}\n  ${passed.map(({ rule }) => rule).join(", ")}`,
    skipped.length > 0 && `${color.yellow("- Not testable")}\n${reasons.join("\n")}`,
    color.bold(
      `${passed.length} passed, ${must.length} MUST and ${should.length} SHOULD failed, ${skipped.length} not testable`,
    ),
  ];
  return wrapLines(parts.filter(Boolean).join("\n\n"));
}

function renderFailure({ rule, level, message, exchange, spec, lesson }: Finding): string {
  const paint = level === "MUST" ? color.red : color.yellow;
  const details = [
    `Rule:   ${ruleById(rule).line}`,
    spec,
    lesson && `Lesson:  ${lesson}`,
    exchange && `\n${exchange}`,
  ];
  return `${paint(`✗ ${rule} (${level})`)} ${safe(message)}\n${indent(safe(details.filter(Boolean).join("\n")))}`;
}
