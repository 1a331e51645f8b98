// The package is Node's own code for POSIX paths, and ships no types.
declare module "path-browserify" {
  const posix: typeof import("node:path").posix;
  export default posix;
}
