// The benchmark's peers are not among a learner's dependencies.
import "../cli/install-tools.js";
import { installIfNeeded } from "../cli/install.js";

installIfNeeded(new URL("./", import.meta.url));
