/** The names of this machine, as a URL writes them. */
export const LOOPBACK_NAMES: readonly string[] = ["localhost", "127.0.0.1", "[::1]"];

/** A socket's address and NO_PROXY write the IPv6 name without brackets. */
export const LOOPBACK_HOSTS: readonly string[] = [...LOOPBACK_NAMES, "::1"];

/** The whole name has to match: "localhost.attacker.example" starts with "localhost" too. */
export function isLoopback(hostname: string): boolean {
  return LOOPBACK_HOSTS.includes(hostname);
}
