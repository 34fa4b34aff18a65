// What the two halves of the build share.
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

export const HARNESS = "../../runner/formulet/sandbox/harness.js";
export const common = { bundle: true, minify: true, target: "es2022", charset: "utf8" };
export const read = (path) => readFileSync(path, "utf8");
export const bundled = (options) =>
  buildSync({ ...common, write: false, ...options }).outputFiles[0].text;
