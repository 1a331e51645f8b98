import { isInteractive } from "../../terminal/prompts.ts";
import { play, tour } from "../../wire/playground.ts";

export function run(): Promise<void> {
  return isInteractive() ? play() : tour();
}
