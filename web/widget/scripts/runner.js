// The JavaScript that the runner executes in V8.
import { copyFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { common, HARNESS, read } from "./bundling.js";

const TYPESETTING = "../../runner/formulet/typesetting";
const MODULES = "../../runner/formulet/format/modules";

// An expression that gives main.ts's start(), and adds no global name. It must be strict, or a
// snippet could reach its functions through `caller`. Tests read its names, so it is not minified.
buildSync({
  ...common,
  minify: false,
  entryPoints: ["src/harness/main.ts"],
  globalName: "harness",
  banner: { js: '// Built from web/widget/src/harness. Do not edit.\n(() => {\n"use strict";' },
  footer: { js: "return harness.start;\n})()" },
  outfile: HARNESS,
});

copyFileSync("node_modules/temml/dist/temml.min.js", `${TYPESETTING}/temml.min.js`);
copyFileSync("node_modules/temml/LICENSE", `${TYPESETTING}/temml-licence.txt`);
buildSync({
  ...common,
  stdin: {
    contents: `export { view } from "./view";
      export { textAt } from "./slots";
      export { exerciseTextAt } from "./lessons/wording";`,
    resolveDir: "src",
  },
  globalName: "views",
  outfile: `${TYPESETTING}/view.min.js`,
});
buildSync({
  ...common,
  entryPoints: ["src/hunt/main.ts"],
  globalName: "hunter",
  outfile: "../../runner/formulet/checking/hunt.min.js",
});
buildSync({
  ...common,
  stdin: { contents: 'export { transform } from "sucrase";', resolveDir: "." },
  globalName: "sucrase",
  outfile: `${MODULES}/sucrase.min.js`,
});
const transformer = ["sucrase", "lines-and-columns", "ts-interface-checker"];
transformer.push(...["gen-mapping", "sourcemap-codec"].map((name) => `@jridgewell/${name}`));
writeFileSync(
  `${MODULES}/sucrase-licences.txt`,
  transformer.map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`)}`).join("\n\n"),
);
buildSync({
  ...common,
  entryPoints: ["src/plots/still.ts"],
  inject: ["src/plots/atob.js", "src/plots/document.js"],
  globalName: "figures",
  outfile: `${TYPESETTING}/figures.min.js`,
});
