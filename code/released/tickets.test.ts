import { join } from "node:path";
import { FileStore } from "../servers/index.ts";
import { recorded, unpacked } from "./fixtures.suite.ts";
import { releasedTicketsSuite } from "./tickets.suite.ts";

releasedTicketsSuite(
  () => FileStore.open(join(unpacked("tickets"), "data")),
  recorded("tickets", "on-disk.json"),
);
