// The widget's fixed parts arrive as HTML that the server's templates have already escaped.
import { all, h } from "./dom";
import type { Site } from "./engine/site";

interface Policy {
  createHTML(html: string): string;
}
declare const trustedTypes: { createPolicy(name: string, rules: Policy): Policy } | undefined;

// The address that site.css uses too, so that it is fetched once.
const FONT = new URL("assets/math.woff2", import.meta.url);
let hasFont = false;
let policy: Policy | undefined;

// A font declared inside a shadow root is ignored. One that failed to load is never tried again.
function addFont(retryMilliseconds = 2000) {
  const font = new FontFace("Formulet Math", `url("${FONT}")`, { display: "swap" });
  document.fonts.add(font);
  font.loaded.catch(() => {
    document.fonts.delete(font);
    setTimeout(addFont, retryMilliseconds, retryMilliseconds * 2);
  });
}

export function needFont() {
  if (!hasFont) addFont();
  hasFont = true;
}

function makePolicy(): Policy {
  const rules = { createHTML: (html: string) => html };
  return typeof trustedTypes === "undefined" ? rules : trustedTypes.createPolicy("formulet", rules);
}

export function parseMarkup(html: string, site: Site): HTMLElement {
  needFont();
  policy ??= makePolicy();
  const root = h("div", { innerHTML: policy.createHTML(html) }).firstElementChild as HTMLElement;
  for (const element of all(root, "[data-style]"))
    element.style.cssText = element.dataset.style ?? "";
  for (const link of all(root, ".closing a"))
    link.setAttribute("href", site.address(link.getAttribute("href") ?? ""));
  return root;
}
