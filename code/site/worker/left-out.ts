// The whole runner and the whole SDK are too much to wait for together, so an exercise on the SDK
// starts with lean copies of both. A run that needs more exits, and is repeated with the whole ones.

/** The exit status of that run. */
export const LEFT_OUT_STATUS = 99;

/** The paths of a runner and of an SDK, from the site's root. */
export interface Scripts {
  runner: string;
  sdk: string;
}
