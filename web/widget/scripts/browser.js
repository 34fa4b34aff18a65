// The files that browsers load. Most are named by their content, so they can be kept for ever.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { bundled, HARNESS, read } from "./bundling.js";
import { fontParts } from "./fonts.js";

const OUT = "../formulet_web/static";
const FONT = "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2";
const hashOf = (content) => createHash("sha256").update(content).digest("hex").slice(0, 10);

// Gives its address from the site's root.
function publish(name, content, hash = hashOf(content)) {
  const address = name.replace(/\.\w+$/, `.${hash}$&`);
  writeFileSync(`${OUT}/${address}`, content);
  return address;
}

rmSync(OUT, { recursive: true, force: true });
mkdirSync(`${OUT}/assets`, { recursive: true });

const script = (name, source) =>
  publish(`assets/${name}.js`, bundled({ entryPoints: [`src/${source}.ts`], format: "esm" }));
const assets = {
  flow: script("flow", "panels/flow"),
  highlight: script("highlight", "highlight"),
  lessons: script("lessons", "lessons/lessons"),
  plots: script("plots", "plots/plots"),
};
script("site", "site/site");
script("workbench", "site/workbench");
writeFileSync(`${OUT}/assets/resize.js`, bundled({ entryPoints: ["src/site/resize.ts"] }));

const fonts = (await fontParts(readFileSync(FONT))).map(({ name, range, content }) => [
  publish(`assets/${name}.woff2`, content),
  range,
]);
const faces = fonts.map(
  ([address, range]) => `@font-face {
    font-family: "Formulet Math";
    font-display: swap;
    src: url("../${address}");
    unicode-range: ${range};
  }`,
);
// Temml's rules apply only inside Formulet's own markup, and its font is ours to load.
const temml = read("node_modules/temml/dist/Temml-STIX2.css")
  .replace(/@font-face\s*{[^}]*}/, "")
  .replace("STIX2, math", '"Formulet Math", math');
const styles = (contents) =>
  bundled({
    stdin: { contents, loader: "css", resolveDir: "src/styles" },
    target: ["chrome111", "firefox115", "safari16.4"],
    external: ["*.woff2"],
  });
assets.styles = publish(
  "assets/widget.css",
  styles(`@import "./widget.css"; .formulet { ${temml} }`),
);
publish("assets/site.css", styles(`@import "./site.css";`));
publish("assets/math.css", styles(faces.join("")));

// The block keeps the name out of the global scope, where a snippet could read it.
const harness = transformSync(`const startHarness = ${read(HARNESS)};`, { minify: true }).code;
const worker = `"use strict"; { ${harness}\n${bundled({ entryPoints: ["src/sandbox/worker.ts"] })} }`;
function frameOf(version) {
  const code = bundled({
    entryPoints: ["src/sandbox/frame.ts"],
    define: { WORKER_SOURCE: JSON.stringify(worker), FRAME_VERSION: JSON.stringify(version) },
  });
  const digest = createHash("sha256").update(code).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${digest}' 'unsafe-eval'; worker-src blob:`;
  return `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"><script>${code}</script>\n`;
}
const frameVersion = hashOf(frameOf(""));
publish("assets/sandbox.html", frameOf(frameVersion), frameVersion);

const mainOf = (release) =>
  bundled({
    entryPoints: ["src/formulet.ts"],
    format: "esm",
    define: { BUILD: JSON.stringify({ release, frameVersion, assets, fonts }) },
  });
const release = hashOf(mainOf(""));
publish("formulet.js", mainOf(release), release);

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
