/** Where the browser lands after the user has signed in. */
export interface RedirectListener {
  uri: string;
  /** Resolves with the parameters of the redirect that carries this `state`. */
  waitFor(state: string, signal: AbortSignal): Promise<URLSearchParams>;
  close(): void;
}
