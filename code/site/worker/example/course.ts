// What the probe and the gate would read from the course's files. The build puts it here.
import type { Rule } from "../../../course/rules.ts";

declare const RULES: Record<string, Rule & { taughtIn?: string }>;

export const ruleById = (id: string): Rule | undefined => RULES[id];
export const whereTaught = (id: string): string | undefined => RULES[id]?.taughtIn;
/** Its only use is to be given to `whereTaught`. */
export const loadCourse = (): { lessons: [] } => ({ lessons: [] });
