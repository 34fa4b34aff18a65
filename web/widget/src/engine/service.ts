// The site that this script came from.
import type { Outcome } from "../types";

let base: string;

// The entry script says where it is: a shared chunk of the build has another address.
export function setBase(url: string) {
  base = url;
}

export const address = (path: string) => new URL(path, base).href;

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
