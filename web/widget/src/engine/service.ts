// The site that this script came from.
import type { Outcome } from "../types";

export const address = (path: string) => new URL(path, import.meta.url).href;

// What is not needed to move a slider is loaded on first use.
interface Extras {
  flow: typeof import("../panels/flow");
  highlight: typeof import("../highlight");
  share: typeof import("../panels/share");
  plots: typeof import("../plots/plots");
}

export const extra = <Name extends keyof Extras>(name: Name): Promise<Extras[Name] | undefined> =>
  import(address(`assets/${name}.js`)).catch(() => undefined);

export async function getJson<Body>(path: string, init?: RequestInit): Promise<Body> {
  return (await fetch(address(path), { credentials: "omit", ...init })).json();
}

// Sent as plain text, which spares a cross-origin request its preflight.
export const postRun = (id: string, body: object) =>
  getJson<Outcome>(`api/examples/${encodeURIComponent(id)}/run`, {
    method: "POST",
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(60_000),
  });
