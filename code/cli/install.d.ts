interface InstallOptions {
  /** Whether to include devDependencies, which only maintainers need. */
  withTools?: boolean;
}

export function needsInstall(root: URL, options?: InstallOptions): boolean;
export function installIfNeeded(root: URL, options?: InstallOptions): void;
