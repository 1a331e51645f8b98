import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadCourse } from "../course/course.ts";
import { CONTENT_FOLDER, readManifest } from "../course/manifest.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { selected } from "../course/selection.ts";
import { rootAround } from "../course/workspace.ts";
import { SITE_FOLDER } from "../site/build/bundles.ts";
import type { SiteFiles } from "../site/build/files.ts";
import { buildSite } from "../site/build/site.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { installIfNeeded } from "./install.js";
import { type SelectionOptions, typedSelection } from "./selection-options.ts";

export interface SiteOptions extends SelectionOptions {
  assignment?: string;
}

/** The site for the assignment that is named, or else for the workspace around the current folder. */
export function siteFor(options: SiteOptions): Promise<SiteFiles> {
  const root = options.assignment ?? rootAround(process.cwd()) ?? PACKAGE_ROOT;
  const manifest = readManifest(root);
  if (options.assignment !== undefined && !manifest)
    throw new UsageError(`${root} is not a folder that init made.`);
  const whole = loadCourse(join(root, CONTENT_FOLDER));
  const typed = typedSelection(whole, options);
  const { lessons, exercises } = typed.lessons ? typed : (manifest ?? {});
  const selection = { lessons, exercises };
  // Only those who build a site wait for the editor and for TypeScript.
  installIfNeeded(pathToFileURL(`${SITE_FOLDER}/`));
  const hasSolutions = options.solutions && manifest?.solutions !== false;
  return buildSite({ course: selected(whole, selection), selection, hasSolutions });
}
