// Builds everything that the Python package ships ready-made, so that its users need no Node.js.
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const OUT = "../formulet_web/static";
const HARNESS = "../../runner/formulet/sandbox/harness.js";
const TYPESETTING = "../../runner/formulet/typesetting";
const MODULES = "../../runner/formulet/format/modules";
const FONT = "node_modules/@fontsource/stix-two-math";
const common = { bundle: true, minify: true, target: "es2022", charset: "utf8" };
const read = (path) => readFileSync(path, "utf8");
const bundled = (options) => buildSync({ ...common, write: false, ...options }).outputFiles[0].text;

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT);

buildSync({
  ...common,
  format: "esm",
  entryPoints: [
    "src/panels/flow.ts",
    "src/highlight.ts",
    "src/lessons/lessons.ts",
    "src/plots/plots.ts",
  ],
  entryNames: "[name]",
  outdir: `${OUT}/assets`,
});
buildSync({
  ...common,
  entryPoints: ["src/site/site.ts", "src/site/workbench.ts", "src/site/resize.ts"],
  outdir: `${OUT}/assets`,
});

// Temml's rules apply only inside Formulet's own markup, and its font is ours to load.
const temml = read("node_modules/temml/dist/Temml-STIX2.css")
  .replace(/@font-face\s*{[^}]*}/, "")
  .replace("STIX2, math", '"Formulet Math", math');
const styles = {
  ...common,
  target: ["chrome111", "firefox115", "safari16.4"],
  external: ["*.woff2"],
};
const widgetStyles = `@import "./widget.css"; .formulet { ${temml} }`;
buildSync({
  ...styles,
  stdin: { contents: widgetStyles, loader: "css", resolveDir: "src/styles" },
  outfile: `${OUT}/assets/widget.css`,
});
buildSync({ ...styles, entryPoints: ["src/styles/site.css"], outdir: `${OUT}/assets` });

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
// The block keeps the name out of the global scope, where a snippet could read it.
const host = bundled({ entryPoints: ["src/sandbox/worker.ts"] });
const worker = `"use strict"; { const startHarness = ${read(HARNESS)};\n${host} }`;
const frame = bundled({
  entryPoints: ["src/sandbox/frame.ts"],
  define: { WORKER_SOURCE: JSON.stringify(worker) },
});
const hash = createHash("sha256").update(frame).digest("base64");
const policy = `default-src 'none'; script-src 'sha256-${hash}' 'unsafe-eval'; worker-src blob:`;
writeFileSync(
  `${OUT}/assets/sandbox.html`,
  `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"><script>${frame}</script>\n`,
);

const assets = createHash("sha256");
for (const name of readdirSync(`${OUT}/assets`).sort())
  assets.update(read(`${OUT}/assets/${name}`));
buildSync({
  ...common,
  format: "esm",
  entryPoints: ["src/formulet.ts"],
  define: { ASSETS_HASH: JSON.stringify(assets.digest("hex").slice(0, 10)) },
  outdir: OUT,
});

copyFileSync(`${FONT}/files/stix-two-math-latin-400-normal.woff2`, `${OUT}/assets/math.woff2`);
copyFileSync("node_modules/temml/dist/temml.min.js", `${TYPESETTING}/temml.min.js`);
copyFileSync("node_modules/temml/LICENSE", `${TYPESETTING}/temml-licence.txt`);
buildSync({
  ...common,
  stdin: {
    contents: 'export { view } from "./view"; export { textAt } from "./slots";',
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
const licences = [
  "temml",
  "prism-code-editor",
  "@observablehq/plot",
  "d3",
  "linkedom",
  "d3-dsv",
  "d3-format",
  "@fontsource/stix-two-math",
].map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`).replaceAll("\r", "")}`);
writeFileSync(`${OUT}/assets/licences.txt`, licences.join("\n\n"));
