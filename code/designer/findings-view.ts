import { color, safe } from "../terminal/style.ts";
import { wrapLines } from "../terminal/wrap.ts";
import { CRITERIA, type DesignFinding } from "./check-design.ts";

export function renderFindings(file: string, findings: DesignFinding[]): string {
  if (findings.length === 0)
    return `${color.green("✓")} ${safe(file)} meets all ${CRITERIA.length} criteria.`;
  const parts = findings.map(({ line, criterion, rule, message, fix, lesson }) => {
    const heading = `${color.red("✗")} ${color.bold(`${safe(file)}:${line}`)} ${criterion} (${rule})`;
    return [
      heading,
      `  ${safe(message)}`,
      `  Fix:     ${safe(fix)}`,
      lesson && `  Lesson:  ${lesson}`,
    ]
      .filter(Boolean)
      .join("\n");
  });
  return wrapLines(`${parts.join("\n\n")}\n\nFindings: ${findings.length}`);
}
