// Declares every command. The compiler checks each one's options against its `run` function.
import { Command } from "@commander-js/extra-typings";
import { integer, lazily, seconds, siteCommand } from "./declare.ts";

const ONE_SERVER = "(--url URL | --exercise ID | --file PATH | -- COMMAND...)";

export function createProgram(serverCommand: string[]): Command {
  const program = new Command("mcp-workbook")
    .description("Learn the stateless Model Context Protocol. With no command, starts the tutor.")
    .exitOverride();
  forLearners(program.commandsGroup("Learn:"));
  forTeachers(program.commandsGroup("Teach:"));
  forEngineers(program.commandsGroup("Build and check servers:"), serverCommand);
  return program.commandsGroup("Help:").helpCommand("help [command]", "show a command's options");
}

function forLearners(program: Command): void {
  program
    .command("tutor")
    .description("take the course in the terminal, from where you stopped")
    .action(lazily(() => import("./commands/tutor.ts")));
  siteCommand(program, "web")
    .description("take the course in your browser")
    .option("--port <n>", "0 takes a free port", integer(0, 65535), 4173)
    .action(lazily(() => import("./commands/web.ts")));
  program
    .command("list")
    .description("list the exercises")
    .option("--route <name>", "only those of this route")
    .option("--json", "print JSON")
    .action(lazily(() => import("./commands/list.ts")));
  program
    .command("route [name]")
    .description("show your route, or pick core, ship or full")
    .action(lazily(() => import("./commands/route.ts")));
  program
    .command("read <lesson>")
    .description("show a lesson")
    .action(lazily(() => import("./commands/read.ts")));
  program
    .command("example <lesson>")
    .description("run a lesson's example")
    .action(lazily(() => import("./commands/example.ts")));
  program
    .command("quiz <lesson>")
    .description("take a lesson's quiz")
    .action(lazily(() => import("./commands/quiz.ts")));
  program
    .command("check [ids...]")
    .description("check exercises; by default the current one")
    .option("--all", "check every exercise")
    .option("--json", "print JSON")
    .action(lazily(() => import("./commands/check.ts")));
  program
    .command("watch [id]")
    .description("check on each save")
    .option("--json", "print one verdict a line")
    .action(lazily(() => import("./commands/watch.ts")));
  program
    .command("hint <id>")
    .description("show the next hint")
    .action(lazily(() => import("./commands/hint.ts")));
  program
    .command("solution <id>")
    .description("compare your file with the solution")
    .option("-y, --yes", "do not ask first")
    .action(lazily(() => import("./commands/solution.ts")));
  program
    .command("reset <id>")
    .description("back up your file, and restore the stub")
    .action(lazily(() => import("./commands/reset.ts")));
  program
    .command("demo")
    .description("run a server and a client, and show what they say")
    .action(lazily(() => import("./commands/demo.ts")));
  program
    .command("wire")
    .description("break a request, predict the answer, and see it")
    .action(lazily(() => import("./commands/wire.ts")));
  program
    .command("lab [name]")
    .description("run an experiment: sessions, rolling-restart, streams or auth")
    .option("--proxy <name>", "embedded, nginx or caddy", "embedded")
    .action(lazily(() => import("./commands/lab.ts")));
  program
    .command("submit")
    .description("pack your answers and progress into one archive")
    .option("--out <file>", "the archive to write", "hand-in.zip")
    .option("--name <name>", "your name, which is remembered")
    .option("--id <id>", "your student id, which is remembered")
    .action(lazily(() => import("./commands/submit.ts")));
  program
    .command("load <file>")
    .description("bring the work in a hand-in into this workspace")
    .action(lazily(() => import("./commands/load.ts")));
}

function forTeachers(program: Command): void {
  program
    .command("init <dir>")
    .description("make an assignment or a workspace, or bring one up to date")
    .option("--lessons <numbers>", "only these lessons, such as 0-5 or 0,2,6-8")
    .option("--exercises <ids>", "only these exercises, with their lessons")
    .option("--no-solutions", "leave out solutions and the answers to questions")
    .option("--content <dir>", "add your own lessons and exercises")
    .action(lazily(() => import("./commands/init.ts")));
  program
    .command("grade <dir>")
    .description("grade a folder or archive of hand-ins")
    .requiredOption("--out <dir>", "where the gradebook, feedback and report go")
    .option("--assignment <dir>", "the folder that init made, with its points and due date")
    .option("--lessons <numbers>", "grade these lessons, with a point for each exercise")
    .option("--roster <file>", "your platform's gradebook export, to be filled in")
    .option("--column <heading>", "the column of that file that gets the grades")
    .action(lazily(() => import("./commands/grade.ts")));
  program
    .command("author <dir>")
    .description("make, check and prove your own lessons and exercises")
    .option("--lesson <folder>", "start a lesson, such as 50-our-api")
    .option("--exercise <folder>", "start an exercise, such as 50-first-call")
    .action(lazily(() => import("./commands/author.ts")));
  siteCommand(program, "site")
    .description("write the workbook as a static site")
    .requiredOption("--out <dir>", "where the site goes")
    .action(lazily(() => import("./commands/site.ts")));
}

function forEngineers(program: Command, serverCommand: string[]): void {
  program
    .command("serve")
    .description("run your own server, or a reference server")
    .argument("[file]", "short for --stdio --file")
    .option("--stdio", "serve on stdin and stdout")
    .option("--http", "serve /mcp and /healthz")
    .option("--port <n>", "0 takes a free port", integer(0, 65535), 3000)
    .option("--exercise <id>", "your answer to this exercise, for both eras")
    .option("--file <path>", "the server in this file, for both eras")
    .option("--server <name>", "a reference server: demo-server (the default) or helpdesk")
    .option("--legacy", "let a reference server serve 2025-11-25 clients too")
    .option("--redis <url>", "keep tickets in Redis, for replicas on several machines")
    .option("--host <address>", "beyond loopback, this needs --issuer", "127.0.0.1")
    .option("--public-url <url>", "the endpoint's URL as clients see it")
    .option("--issuer <url>", "require access tokens from this authorization server")
    .option("--audience <value>", "what tokens have in aud, if that is not the public URL")
    .option("--allow-origin <origin...>", "let web pages from there call the server")
    .option("--introspect <client-id>", "ask the issuer about each token, as this client")
    .option("--keep-alive <seconds>", "the time between comments on a stream", seconds(0.05), 15)
    .option("--drain <seconds>", "how long to report unready after SIGTERM", seconds(0), 2)
    .option("--data <dir>", "where tickets and the sealing key are kept")
    .option(
      "--rate-limit <n>",
      "tool calls a second for each caller",
      integer(1, Number.MAX_SAFE_INTEGER),
    )
    .action(lazily(() => import("./commands/serve.ts")));
  program
    .command("connect <id-or-file>")
    .description("show how to add your server to a host")
    .option("--host <name>", "claude-desktop, claude-code, vscode, cursor or inspector")
    .option("--json", "print only the command that starts the server")
    .action(lazily(() => import("./commands/connect.ts")));
  program
    .command("call [method] [params]")
    .description("send a request to a server of either era, or pick one from a menu")
    .usage(`[METHOD] [PARAMS_JSON] [options] ${ONE_SERVER}`)
    .option("--url <url>", "the server's MCP endpoint")
    .option("--exercise <id>", "your answer to this exercise")
    .option("--file <path>", "the server in this file")
    .option("--json", "print only the final result")
    .option("--tasks", "let the server run a tool as a task, and wait for it")
    .option("--login", "sign in through a browser if the server asks for a token")
    .option("--client-id <id>", "a registered client id, or a client metadata URL")
    .option("--issuer <url>", "the authorization server where that id is registered")
    .option("--redirect-port <n>", "for an issuer that wants an exact port", integer(1, 65535))
    .option("--answer <json>", "accept the server's forms with this content")
    .option("--timeout <seconds>", "how long to wait for an answer", seconds(0.1), 60)
    .action((method, params, options) =>
      lazily(() => import("./commands/call.ts"))(method, params, { ...options, serverCommand }),
    );
  program
    .command("probe")
    .description("check any server against the rules")
    .usage(`[options] ${ONE_SERVER}`)
    .option("--url <url>", "the server's MCP endpoint")
    .option("--exercise <id>", "your answer to this exercise")
    .option("--file <path>", "the server in this file")
    .option("--json", "print JSON")
    .option("--health", "only say whether the server is healthy")
    .option("--tool <name>", "also call this tool, once")
    .option("--arguments <json>", "that tool's arguments", "{}")
    .option("--timeout <seconds>", "how long to wait for each answer", seconds(0.1), 4)
    .action((options) =>
      lazily(() => import("./commands/probe.ts"))({ ...options, serverCommand }),
    );
  const design = program.command("design").description("turn a domain into a stateless MCP design");
  design
    .command("new [name]")
    .description("answer questions, and get a design.yaml")
    .action(lazily(() => import("./commands/design-new.ts")));
  design
    .command("check <file>")
    .description("check a design against the acceptance criteria")
    .option("--json", "print JSON")
    .action(lazily(() => import("./commands/design-check.ts")));
  design
    .command("build <file>")
    .description("write the design's document and a server scaffold")
    .option("--project <dir>", "write a project that stands alone, on the official SDK")
    .action(lazily(() => import("./commands/design-build.ts")));
  design
    .command("serve <file>")
    .description("run that scaffold, with no install")
    .option("--port <n>", "serve HTTP on this port, in place of stdio", integer(0, 65535))
    .action(lazily(() => import("./commands/design-serve.ts")));
  design
    .command("skill")
    .description("print the designer skill")
    .option("--install <dir>", "write it as DIR/mcp-server-designer/SKILL.md")
    .action(lazily(() => import("./commands/design-skill.ts")));
}
