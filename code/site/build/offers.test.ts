import { expect, test } from "vitest";
import { offersFor, offersIn, withoutExampleCommand } from "./offers.ts";

const LOCAL = { kind: "local" };
const text = (markdown) => ({ kind: "text", markdown });
const toTry = (markdown) => ({ kind: "try", markdown });

test.for([
  ["Run `npm start -s -- call\n--exercise ask-once`.", [{ kind: "panel", exercise: "ask-once" }]],
  ["`npm start -s -- call tools/call --tasks --exercise task-server`", [LOCAL]],
  ["`npm start -s -- design check design.yaml`", [{ kind: "designer" }]],
  ["`npm start -s -- lab sessions`", [{ ...LOCAL, similar: "replicas" }]],
  ["```sh\nnpm start -s -- serve\n```\n\nThen `curl`.", [{ ...LOCAL, similar: "wire" }]],
  ["```sh\nMCP_TOKEN=a npm start\nnpm test\n```", [LOCAL]],
  ["An npm package has a `package.json`.", []],
])("the offers for %j", ([markdown, offers]) => {
  expect(offersFor(markdown)).toEqual(offers);
});

test("a step that runs the example opens the file and the part that it names", () => {
  const markdown =
    'In the part "a" of `flow.ts`, delete `x`. Run `npm start -s -- example 11`, and read the part\n"b".';
  expect(offersIn([toTry(markdown)], ["example.ts", "flow.ts"])).toEqual([
    [{ kind: "example", file: "flow.ts", part: "b" }],
  ]);
  expect(withoutExampleCommand(markdown)).toContain("Run the example, and read");
  expect(offersIn([toTry(markdown)], [])).toEqual([[LOCAL]]);
});

test("a step makes each offer once, at its Try it if that uses the commands above it", () => {
  const command = text("`npm test`");
  expect(offersIn([command, toTry("Run the command.")], [])).toEqual([[], [LOCAL]]);
  expect(offersIn([command, command], [])).toEqual([[LOCAL], []]);
});
