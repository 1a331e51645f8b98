// Usage: npx tsx browser-picture.ts. Takes docs/browser.png from the real site.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { loadCourse } from "../course/course.ts";
import { findExercise } from "../course/find.ts";
import { PACKAGE_ROOT } from "../course/paths.ts";
import { versionsOf } from "../course/regions.ts";
import { exercisePath } from "../site/build/links.ts";
import { openSite } from "./browser.ts";

const MAX_BYTES = 120_000;
const SHADE_STEP = 24;
// Playwright brings pngjs along.
const { PNG } = createRequire(import.meta.url)("playwright-core/lib/utilsBundle");

/** The soft edges of letters make a screenshot large, so their shades are rounded. Areas keep their colour. */
function withFewerColours(screenshot: Buffer): Buffer {
  const image = PNG.sync.read(screenshot);
  const bytes: Buffer = image.data;
  const pixels = new Uint32Array(Uint8Array.from(bytes).buffer);
  for (const [at, pixel] of pixels.entries()) {
    if (pixel === pixels[at - 1] || pixel === pixels[at + 1]) continue;
    const shades = bytes.subarray(4 * at, 4 * at + 3);
    shades.set(shades.map((shade) => Math.min(255, Math.round(shade / SHADE_STEP) * SHADE_STEP)));
  }
  return PNG.sync.write(image, { colorType: 2, filterType: 0, deflateStrategy: 0 });
}

const exercise = findExercise(loadCourse(), "subtract-tool");
const site = await openSite();
try {
  const viewport = { width: 1400, height: 880 };
  const page = await site.browser.newPage({ viewport, serviceWorkers: "block" });
  await page.goto(site.url + exercisePath(exercise));
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(versionsOf(exercise).solution.replace("a - b", "b - a"));
  await page.locator(".failure", { hasText: "9 minus 4" }).waitFor();
  await page.locator(".cm-content").blur();
  const picture = withFewerColours(await page.screenshot());
  if (picture.length > MAX_BYTES) throw new Error(`The picture has ${picture.length} bytes`);
  writeFileSync(join(PACKAGE_ROOT, "docs", "browser.png"), picture);
} finally {
  await site.close();
}
