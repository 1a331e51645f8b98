// This is what lets `npm test` and the maintainers' other scripts work alone on a fresh clone.
import { installIfNeeded } from "./install.js";

installIfNeeded(new URL("../../", import.meta.url), { withTools: true });
