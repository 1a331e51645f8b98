// Wherever the bundle for examples names one of these globals, it gets this one.
import * as http from "./http.ts";

export { CryptoKey, crypto } from "./es256.ts";
export { fetch, Request } from "./fetch.ts";

/** The library's client asks this for node:http or node:https. */
const getBuiltinModule = (): object => http;

export { getBuiltinModule as "process.getBuiltinModule" };
