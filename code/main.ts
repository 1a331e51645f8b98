// With no arguments, the demo: a server and a client in one run. Otherwise a command, such as
// `serve --stdio` or `serve --http --port 3000`.
import { main } from "./cli/main.ts";

const args = process.argv.slice(2);
await main(args.length > 0 ? args : ["demo"]);
