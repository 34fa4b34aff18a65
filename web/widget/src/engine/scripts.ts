// Which site an element belongs to. A page may have the scripts of several, and only the first to
// run defines the element, so each element goes by the last such script before it.
import { all } from "../dom";
import { Failure } from "./retry";
import { Site } from "./site";

const SCRIPT = /\/formulet\.js([?#]|$)/;
// Whether each script ran. Markup from a site is trusted only once the page has run its script.
const ran = new Map<string, boolean>([[import.meta.url, true]]);
const settled = new EventTarget();

export function watchScripts() {
  const note = ({ target, type }: Event) => {
    if (!(target instanceof HTMLScriptElement) || ran.get(target.src)) return;
    ran.set(target.src, type === "load");
    settled.dispatchEvent(new Event(target.src));
  };
  for (const type of ["load", "error"]) document.addEventListener(type, note, true);
}

export async function siteOf(element: Element): Promise<Site> {
  const scripts = all<HTMLScriptElement>(document, "script[type=module]").filter(({ src }) =>
    SCRIPT.test(src),
  );
  const precedes = (script: Element) =>
    script.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
  const several = new Set(scripts.map(({ src }) => src)).size > 1;
  const src = (several && scripts.findLast(precedes)?.src) || import.meta.url;
  if (!ran.has(src)) {
    await new Promise((resolve) => settled.addEventListener(src, resolve, { once: true }));
  }
  if (!ran.get(src)) throw new Failure(`Its script, ${src}, could not be loaded.`);
  return new Site(new URL(".", src).href);
}
