// This is what lets `npm start` and `npm test` work alone on a fresh clone.
import { installIfNeeded } from "./install.js";

installIfNeeded(new URL("../../", import.meta.url));
