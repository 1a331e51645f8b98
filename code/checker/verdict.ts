export type Status = "passed" | "failed" | "skipped";

export interface CheckResult {
  name: string;
  status: Status;
  message: string;
}

export interface Verdict {
  id: string;
  status: Status;
  checks: CheckResult[];
  /** What the learner's code wrote to the console. */
  output?: string;
}

export function verdictOf(id: string, checks: CheckResult[], output = ""): Verdict {
  if (checks.length === 0) return failure(id, "the checks run", "No check was run.", output);
  const worst = (["failed", "skipped"] as const).find((bad) =>
    checks.some((c) => c.status === bad),
  );
  return { id, status: worst ?? "passed", checks, ...(output && { output }) };
}

export function failure(id: string, name: string, message: string, output = ""): Verdict {
  return verdictOf(id, [{ name, status: "failed", message }], output);
}
