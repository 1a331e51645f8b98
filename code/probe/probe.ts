import { type Lesson, loadCourse } from "../course/course.ts";
import { ruleById } from "../course/rules.ts";
import { whereTaught } from "../course/sections.ts";
import type { Target } from "../mcp/node/client.ts";
import { findParamHeaders, type JsonObject, mirrorParams } from "../mcp/protocol/index.ts";
import { declaresTasks } from "../mcp/tasks/task.ts";
import { describeEvent } from "../terminal/describe-event.ts";
import { safe } from "../terminal/style.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { adviceOn, type Remark } from "./advice.ts";
import { AUTH_CHECKS } from "./checks/auth.ts";
import { CONNECTION_CHECKS, compareConnections } from "./checks/connections.ts";
import { FEATURE_CHECKS } from "./checks/features.ts";
import { HEADER_CHECKS } from "./checks/headers.ts";
import { HTTP_CHECKS } from "./checks/http.ts";
import { REQUEST_CHECKS } from "./checks/requests.ts";
import { endProcess, STDIO_CHECKS } from "./checks/stdio.ts";
import { SUBSCRIPTION_CHECKS } from "./checks/subscriptions.ts";
import { DECLARED, pollTask, TASK_CHECKS } from "./checks/tasks.ts";
import { TOOL_CHECKS } from "./checks/tools.ts";
import { TRAFFIC_CHECKS } from "./checks/traffic.ts";
import { type Attempt, Connection, GaveUp } from "./connection.ts";
import { type EraReport, findEra } from "./era.ts";
import { type Change, changesFor, LEAVE_HTTP_SSE } from "./migration.ts";
import { Broken, fieldsOf, NotTestable } from "./outcome.ts";
import { type Checks, readLists, type Survey } from "./survey.ts";

export interface Finding {
  rule: string;
  level: string;
  status: "passed" | "failed" | "skipped";
  message: string;
  /** These three come with a failure. */
  exchange?: string;
  spec?: string;
  lesson?: string;
}

export interface ProbeReport extends EraReport {
  findings: Finding[];
  /** For a legacy server: what it has to change. */
  migration?: { change: string; evidence: string; lesson?: string }[];
  /** Remarks on what a model will see. They fail nothing. */
  advice: { message: string; lesson?: string }[];
}

export interface ProbeOptions {
  timeoutMs?: number;
  /** The one tool that may be called. */
  tool?: { name: string; arguments: JsonObject };
}

const ASKING_CHECKS = {
  ...REQUEST_CHECKS,
  ...TOOL_CHECKS,
  ...FEATURE_CHECKS,
  ...SUBSCRIPTION_CHECKS,
  ...HTTP_CHECKS,
  ...HEADER_CHECKS,
  ...TASK_CHECKS,
};
export const PROBED_RULES = [ASKING_CHECKS, AUTH_CHECKS, CONNECTION_CHECKS, TRAFFIC_CHECKS].flatMap(
  Object.keys,
);

/** The rules that the legacy revisions have too. */
const IN_BOTH_ERAS = new Set(
  `RPC-1 RPC-3 RPC-6 VER-4 META-7 PAGE-3 PROG-3 TOOL-1 TOOL-2 TOOL-3 TOOL-6 TOOL-7 TOOL-8 TOOL-10 TOOL-11
  RSRC-1 RSRC-2 RSRC-3 PRM-1 PRM-2 PRM-3 CMP-2 CMP-3 STD-2 STD-3 HTTP-3 HTTP-4 HTTP-5 AUTH-2 AUTH-3 AUTH-6`.split(
    /\s+/,
  ),
);

const MAX_SHOWN = 1500;

export function isAcceptable({ era, obstacle, findings }: ProbeReport): boolean {
  const breaksMust = findings.some(({ level, status }) => level === "MUST" && status === "failed");
  return era === "modern" && !obstacle && !breaksMust;
}

export async function probe(
  target: Target,
  { timeoutMs = 4000, tool }: ProbeOptions = {},
): Promise<ProbeReport> {
  const log: Attempt[] = [];
  const connections: Connection[] = [];
  const connect = (): Connection => {
    connections.push(new Connection(target, { timeoutMs, log }));
    return connections.at(-1) as Connection;
  };
  const connection = connect();
  const findings = new Map<string, Finding>();
  const changes: Change[] = [];
  let remarks: Remark[] = [];
  let report: EraReport = { era: "unknown" };
  const applies = (rule: string): boolean => report.era !== "legacy" || IN_BOTH_ERAS.has(rule);
  async function run<Subject>(checks: Checks<Subject>, subject: Subject): Promise<void> {
    for (const [rule, check] of Object.entries(checks)) {
      if (applies(rule)) findings.set(rule, await judge(rule, () => check(subject)));
    }
  }

  try {
    const discovery = await connection.ask("server/discover");
    const { opened, ...found } = await findEra(connection, discovery);
    report = found;
    if (report.era === "legacy" && !opened) changes.push(LEAVE_HTTP_SSE);
    if (discovery.status === 401 || !report.obstacle) await run(AUTH_CHECKS, { connection });
    if (!report.obstacle) {
      const survey = await takeSurvey(connection, opened ?? discovery, log, { tool, timeoutMs });
      remarks = adviceOn(survey.lists["tools/list"].items.map(({ item }) => item));
      await run(ASKING_CHECKS, survey);
      if (opened) {
        for await (const change of changesFor(survey)) changes.push(change);
        await run(STDIO_CHECKS, await endProcess(connection));
      } else await run(CONNECTION_CHECKS, await compareConnections(survey, connect));
    }
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    report.obstacle = error.message;
  } finally {
    await Promise.all(connections.map((each) => each.close()));
  }
  if (report.era !== "unknown" && log.some(({ result }) => result)) {
    // The other era's first request is answered by that era's rules, so it is not checked.
    const isOtherEra = ({ method, result }: Attempt): boolean =>
      connection.isLegacy
        ? method === "server/discover"
        : method === "initialize" && Boolean(result);
    await run(
      TRAFFIC_CHECKS,
      log.filter((attempt) => !isOtherEra(attempt)),
    );
  }
  const whyNot = (rule: string): string =>
    applies(rule) ? "Not checked." : "This rule is checked on modern servers only.";
  const whole: ProbeReport = {
    ...report,
    findings: PROBED_RULES.map(
      (rule) => findings.get(rule) ?? finding(rule, "skipped", whyNot(rule)),
    ),
    migration: report.era === "legacy" ? changes.map(withLesson) : undefined,
    advice: remarks.map(withLesson),
  };
  const redact = (_key: string, value: unknown) =>
    typeof value === "string" ? connection.redact(value) : value;
  return JSON.parse(JSON.stringify(whole), redact);
}

async function takeSurvey(
  connection: Connection,
  discovery: Attempt,
  log: Attempt[],
  { tool: named, timeoutMs }: ProbeOptions & { timeoutMs: number },
) {
  const lists = await readLists(connection);
  const capabilities = fieldsOf(discovery.result?.capabilities);
  const survey: Survey = {
    connection,
    discovery,
    capabilities,
    lists,
    log,
    isHttp: connection.transport.kind === "http",
  };
  if (!named) return survey;
  const tool = lists["tools/list"].items.find(({ item }) => item.name === named.name)?.item;
  if (!tool) throw new UsageError(`The server lists no tool named ${named.name}`);
  let headers: Record<string, string> = {};
  try {
    headers = mirrorParams(findParamHeaders(fieldsOf(tool.inputSchema)), named.arguments);
  } catch {
    // XH-1 or XH-2 will report it.
  }
  const offersTasks = !connection.isLegacy && declaresTasks(capabilities);
  const attempt = await connection.ask(
    "tools/call",
    { ...named, ...(offersTasks && DECLARED) },
    { headers },
  );
  const isTask = offersTasks && attempt.result?.resultType === "task";
  const polls = isTask ? await pollTask(connection, attempt, timeoutMs) : undefined;
  return { ...survey, call: { tool, attempt, polls } };
}

async function judge(rule: string, check: () => unknown): Promise<Finding> {
  try {
    await check();
    return finding(rule, "passed", ruleById(rule).line);
  } catch (error) {
    if (error instanceof NotTestable) return finding(rule, "skipped", error.message);
    if (!(error instanceof Broken)) throw error;
    return {
      ...finding(rule, "failed", error.message),
      exchange: error.attempt && showExchange(error.attempt),
      spec: ruleById(rule).specUrl,
      lesson: lessonOn(rule),
    };
  }
}

function finding(rule: string, status: Finding["status"], message: string): Finding {
  return { rule, level: ruleById(rule).level, status, message };
}

let lessons: Lesson[] | undefined;

function lessonOn(rule: string): string | undefined {
  lessons ??= loadCourse().lessons;
  return whereTaught(rule, lessons);
}

function withLesson<Item extends { rule: string }>({ rule, ...rest }: Item) {
  return { ...rest, lesson: lessonOn(rule) };
}

function showExchange({ events }: Attempt): string {
  const parts = events.slice(0, 4).map((event) => {
    const text = safe(describeEvent(event));
    const shown = text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
    return `${event.direction === "sent" ? "→" : "←"} ${shown.replaceAll("\n", "\n  ")}`;
  });
  return parts.join("\n");
}
