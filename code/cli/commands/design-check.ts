import { checkDesign } from "../../designer/check-design.ts";
import { renderFindings } from "../../designer/findings-view.ts";
import { readDesignFile } from "../../designer/read-design.ts";
import { safe } from "../../terminal/style.ts";

export function run(file: string, { json }: { json?: boolean }): number {
  const { findings } = checkDesign(readDesignFile(file));
  const passed = findings.length === 0;
  console.log(
    json ? safe(JSON.stringify({ passed, findings }, null, 2)) : renderFindings(file, findings),
  );
  return passed ? 0 : 1;
}
