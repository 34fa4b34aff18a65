// The widget's fixed parts arrive as HTML that the server's templates have already escaped.
import { all, h } from "./dom";
import type { Site } from "./engine/site";
import { needFont } from "./font";

interface Policy {
  createHTML(html: string): string;
}
declare const trustedTypes: { createPolicy(name: string, rules: Policy): Policy } | undefined;

let policy: Policy | undefined;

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
