// Every word that the site itself says. The course, the checks and the library bring their own.

export const LANGUAGE = { tag: "en", direction: "ltr" };

export const say = {
  name: "MCP workbook",
  pageTitle: (title: string) => `${title} · MCP workbook`,
  skip: "Skip to the content",
  nav: {
    label: "Site",
    course: "Course",
    wire: "Wire",
    replicas: "Replicas",
    designer: "Designer",
    work: "Your work",
    search: "Search",
  },
  needsScript: "This part needs JavaScript. You can read every lesson without it.",
  notSaved: "This browser cannot save your work. Download it before you leave this page.",
  notLoaded: "A part of this page could not be loaded. Check your connection, and reload the page.",
  time: (count: number, unit: "minutes" | "hours") => `about ${count} ${unit}`,
  routes: {
    core: { name: "Core", purpose: "The main ideas, with a few exercises" },
    ship: {
      name: "Ship",
      purpose: "The shortest way to a protected server of your own. It ends on your own computer.",
    },
    full: { name: "Full", purpose: "Every lesson and every exercise" },
  },
  home: {
    title: "Learn MCP by building it",
    lead: "The Model Context Protocol connects a model to your tools and data. Here you write servers and clients for its stateless revision, 2026-07-28, and your code is checked as you type. There is nothing to install.",
    firstExercise: "Start with an exercise",
    firstLesson: "Read the first lesson",
    resume: "Go on where you stopped",
    routes: "Choose a route",
    lessons: "The lessons",
    isLocal: "needs your own computer",
    reference: "To look things up",
    pages: { reference: "MCP on one page", glossary: "Glossary", rules: "Rules" },
    tally: (passed: number, total: number) => `Exercises passed: ${passed} of ${total}.`,
  },
  lesson: {
    number: (number: string) => `Lesson ${number}`,
    steps: "In this lesson",
    shortened: (route: string) => `You see only the steps of the ${route} route.`,
    showAll: "Show every step",
    question: "Question",
    answer: "Answer",
    check: "Check my answer",
    right: "Right.",
    wrong: "Not quite.",
    no: "No.",
    noKey: "Your answer is saved. Only your teacher has the right one.",
    exercise: "Exercise",
    hunt: "Bug hunt",
    passed: "passed",
    next: (title: string) => `Next: ${title}`,
    titled: (number: string, title: string) => `Lesson ${number}: ${title}`,
    diagram: "The messages, in their order",
    between: (from: string, to: string) => `${from} to ${to}`,
    table: "Table",
    spec: "Read it in the spec",
  },
  /** It takes the place of the step about the terminal's tutor. Its text is Markdown. */
  tour: {
    heading: "How this site works",
    text: `A lesson is a run of short steps, and each step ends with something for you to do.

- At a **question**, choose an answer and check it.
- At a "Try it", you usually change the lesson's example and run it. It opens at that step.
- An **exercise** has a page of its own. Your code is checked each time that you stop typing.

Choose a word with a dotted line under it to see what it means. Your work is saved in this browser.`,
    terminal: "If you use the tutor in a terminal",
  },
  example: {
    title: "The example",
    intro: "This program makes the transcripts in this lesson. You can change it and run it.",
    isLocal: "This program needs an operating system. On your own computer, run it like this:",
    /** In a step, these words take the place of the command that runs the example. */
    inPlaceOfCommand: "the example",
    open: "Open the example",
    files: "The example's files",
    run: "Run",
    running: "Running…",
    output: "What the example printed",
    silent: "The example printed nothing.",
    noNetwork: "In a browser, an example can reach only the servers that it starts itself.",
    noPrograms: "In a browser, an example cannot start a program.",
    noFile: (name: string) => `In a browser, an example can read only its own files, not ${name}.`,
    onlyEs256: "In a browser, an example can make only ES256 keys, and export only public ones.",
  },
  /** What a step offers in place of a command for the terminal. */
  instead: {
    example: (file: string) => `Open ${file} here`,
    noCommand: "In the browser, you need no command for this.",
    panel: (exercise: string) => `Call your server in ${exercise}`,
    designer: "Open the designer",
    local:
      "The commands here need the workbook on your own computer. You can read on without them.",
    wire: "Send a similar request in the browser",
    replicas: "Try replicas in the browser",
  },
  local: {
    title: "Work on your own computer",
    link: "How to work on your own computer",
    intro:
      "A browser cannot start programs or open ports, so some steps and exercises need the workbook on a computer. If you cannot install anything, skip them. You can still read every lesson.",
    install:
      "Install Node.js 20.19 or a later even release. Then get a copy of the workbook's folder, mcp-workbook, from your teacher or from the place that linked to this site.",
    download: "Download your work as hand-in.zip, and put that file in the workbook's folder.",
    load: "Open a terminal in that folder, and load your work. The first command that you run also installs what the workbook needs.",
    start: "Run the commands that a step shows in the same folder, or start the tutor.",
    back: "To bring your work back to this site, run this command. Then load the hand-in.zip that it writes.",
  },
  exercise: {
    fromLesson: (heading: string) => `From the lesson: ${heading}`,
    editor: (file: string) => `Your ${file}`,
    checking: "Checking…",
    verdict: (isPassed: boolean, passed: number, total: number) =>
      isPassed
        ? `Passed: all ${total} checks pass.`
        : `Not yet: ${passed} of ${total} checks pass.`,
    status: { passed: "passed", failed: "failed", skipped: "skipped" },
    allChecks: "All the checks",
    printed: "Your code printed",
    expected: "Expected",
    got: "Got",
    sent: "Sent",
    received: "Received",
    rule: "Rule",
    taught: "Taught in",
    line: (line: number) => `Go to line ${line}`,
    finishes: "your code finishes",
    tooLarge: "Your file is over the limit of 1 MB.",
    crashed:
      "The page ended during the last check, so this code was not run again. Change it, and it is checked.",
    hint: (number: number) => `Hint ${number}`,
    solution: "Show the solution",
    spoiler: "This exercise has not passed yet. Show the solution anyway?",
    difference: "From your file (-) to the solution (+)",
    same: "Your file is the same as the solution.",
    reset: "Reset",
    restore: (time: string) => `Bring back the version from ${time}`,
    earlier: "Earlier versions",
    undo: "Undo the reset",
    back: (title: string) => `Go on with ${title}`,
    localTitle: "Do this one on your own computer",
    local:
      "This exercise needs real files, sockets or programs, and a browser has none. When you have the workbook on your computer, run this command there.",
  },
  server: {
    title: "Try your server",
    open: "Call your server",
    intro:
      "A model sees each tool's name, description and input schema. Nothing else tells it what the tool does.",
    none: "This server has no tools. You can still send it a request.",
    noDescription: "It has no description.",
    schema: "Input schema",
    use: (name: string) => `Prepare a call to ${name}`,
    method: "Method",
    params: "Parameters, as JSON",
    send: "Send",
    asks: "The server asks a question. The parameters now hold a retry with an answer, which you can change and send.",
    notJson: (cause: string) => `That is not a JSON object: ${cause}`,
    noServer: "Your code did not start a server.",
  },
  work: {
    intro:
      "Your answers and progress are saved in this browser as you type. They are lost if the browser's data is cleared, so download a copy now and then.",
    handIn: "Download or hand in",
    name: "Your name",
    id: "Your student id",
    download: "Download hand-in.zip",
    local: "To go on with it on your own computer, run this in the workbook there:",
    load: "Load a hand-in",
    loadIntro:
      "If an answer here differs from the one in the file, yours is kept under Earlier versions on that exercise's page.",
    file: "Choose a hand-in.zip",
    loaded: (answers: number, kept: number) =>
      `Answers loaded: ${answers}. Earlier versions kept: ${kept}.`,
    unknown: (names: string) =>
      `This site does not have these exercises, so they were left out: ${names}.`,
    unreadable: (cause: string) =>
      `That file could not be loaded, and nothing was changed. ${cause}`,
    notHandIn: "It is not a zip archive with exercises in it.",
    tooLarge: "It is over the limit of 20 MB, or one of its files is over 1 MB.",
    newer: "It was made by a newer workbook.",
  },
  search: {
    label: "Search the course",
    count: (count: number) => (count === 0 ? "Nothing was found." : `Results: ${count}.`),
  },
  wire: {
    title: "Break a request",
    intro:
      "A real helpdesk server runs in this page. Pick a request and a fault, or edit the request yourself. Then predict the answer and send it.",
    request: "Request",
    fault: "What to break",
    draft: "The request, as JSON",
    headers: 'To set an HTTP header, add it under "headers", beside "method".',
    waiting: "The request and its answer appear here when you send it.",
    predict: "What will come back?",
    send: "Send",
    outcome: (name: string) => `The answer was ${name}.`,
    needsMethod: 'It needs a "method" and a "params" object.',
  },
  replicas: {
    title: "Requests going round replicas",
    intro:
      "A replica is one running copy of a server. A load balancer gives each request to the next replica, but with sticky routing it keeps a client on one. Send a few requests to each kind of server. Kill a replica, and see what is lost.",
    mode: "The server",
    modes: {
      sessions: "Keeps sessions",
      sticky: "Keeps sessions, with sticky routing",
      stateless: "Is stateless",
    },
    client: "Client",
    balancer: "Load balancer",
    replica: (number: number) => `Replica ${number}`,
    send: "Send a request",
    reconnect: "Start a new session",
    kill: (number: number) => `Kill replica ${number}`,
    start: (number: number) => `Start replica ${number}`,
    down: "It is down.",
    empty: "It remembers nothing.",
    holds: "It holds the session.",
    allDown: "No replica is running.",
    step: (method: string, replica: string, outcome: string) =>
      `${method} went to ${replica}: ${outcome}`,
    tally: (answered: number, failed: number) => `Answered: ${answered}. Failed: ${failed}.`,
    log: "What happened",
  },
  designer: {
    title: "Design a server",
    intro:
      "A design describes a server before you write it. Change this one into your own. As you type, it is checked against the criteria of lesson 17, and each fault is shown at its line.",
    file: "design.yaml",
    passes: "The design meets every criterion.",
    findings: (count: number) => `Findings: ${count}.`,
    advice: "Advice",
    download: "Download",
    skillIntro: "A model can write the first draft, if you give it the instructions in the skill.",
    skill: "Download the skill",
    local: "To build a project from it, run this in the workbook on your own computer:",
  },
};
