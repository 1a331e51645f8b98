import { LOOPBACK_HOSTS } from "../protocol/loopback.ts";

/**
 * With NODE_USE_ENV_PROXY=1, Node sends even loopback requests to the proxy, which cannot reach a
 * server on this machine. Programs that talk to their own servers call this first.
 */
export function keepLoopbackOffProxy(): void {
  const { no_proxy, NO_PROXY } = process.env;
  const exempt = [no_proxy ?? NO_PROXY, ...LOOPBACK_HOSTS].filter(Boolean).join(",");
  if (![no_proxy, NO_PROXY].includes("*"))
    Object.assign(process.env, { no_proxy: exempt, NO_PROXY: exempt });
  // Node's default agents read the variables at start-up, so they have to read them again.
  const http = process.getBuiltinModule("node:http") as {
    globalAgent: { options?: { proxyEnv?: object } };
    setGlobalProxyFromEnv?(): void;
  };
  if (http.globalAgent.options?.proxyEnv) http.setGlobalProxyFromEnv?.();
}
