export { runDemo as run } from "../../servers/demo.ts";
