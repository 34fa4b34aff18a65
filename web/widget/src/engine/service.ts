// The site that this script came from.
import type { Outcome } from "../types";

export const address = (path: string) => new URL(path, import.meta.url).href;

export async function getJson<Body>(path: string): Promise<Body> {
  return (await fetch(address(path), { credentials: "omit" })).json();
}

// Sent as plain text, which spares a cross-origin request its preflight.
export async function postRun(id: string, fingerprint: string, body: object): Promise<Outcome> {
  const response = await fetch(address(`api/examples/${encodeURIComponent(id)}/run`), {
    method: "POST",
    credentials: "omit",
    body: JSON.stringify({ ...body, fingerprint }),
    signal: AbortSignal.timeout(60_000),
  });
  return { ...(await response.json()), outdated: response.status === 409 };
}
