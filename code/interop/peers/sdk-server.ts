import { createSdkDemoServer } from "./sdk-demo-server.ts";
import { serveWithSdk } from "./sdk-serve.ts";

await serveWithSdk(createSdkDemoServer, process.argv[2]);
