export { startEmbeddedProxy } from "./embedded-proxy.ts";
export { runNginx } from "./nginx.ts";
export { findProgram, freePort, installAdvice, type Service } from "./processes.ts";
export { SERVED_BY } from "./proxy.ts";
