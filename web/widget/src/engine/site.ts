// The site that an example comes from: a service, or a static build.
import type { Module } from "../harness/protocol";
import { forReaders } from "../messages";
import type { Bundle, Check, Outcome } from "../types";
import { beside, release } from "./assets";
import { Failure } from "./retry";

const PATIENCE_MILLISECONDS = 60_000;
const CONFLICT = 409;
const INVALID_INPUT = 422;

const chunks = new Map<string, Promise<Module[]>>();

// The site has been built with another release than this script's.
export class SiteUpdated extends Failure {
  constructor() {
    super("Its site has been updated. Reload this page.");
  }
}

export class Site {
  constructor(readonly root: string) {}

  address(path: string) {
    return new URL(path, this.root).href;
  }

  // `inPage` is the bundle's text, if the page came with it.
  async bundle(id: string, inPage?: string) {
    const bundle: Bundle = inPage
      ? JSON.parse(inPage)
      : await this.#get(`widgets/${encodeURIComponent(id)}.json`);
    if (bundle.release !== release && this.root === beside(".")) {
      // The browser may have been told to keep the script for days.
      await fetch(import.meta.url, { cache: "reload" }).catch(() => {});
      throw new SiteUpdated();
    }
    const loading = bundle.program.chunkKeys.map(async (key) => [key, await this.#chunk(key)]);
    bundle.program.chunks = Object.fromEntries(await Promise.all(loading));
    return bundle;
  }

  // False if the site cannot say.
  hasChanged(id: string, { fingerprint }: Bundle): Promise<boolean> {
    return this.bundle(id).then(
      (latest) => latest.fingerprint !== fingerprint,
      (error) => error instanceof SiteUpdated,
    );
  }

  // Its name is the hash of its content, so a copy is never out of date.
  #chunk(key: string) {
    const path = `modules/${key}.json`;
    const address = this.address(path);
    if (!chunks.has(address)) {
      const loading = this.#fetch(path, {}).then(bodyOf<Module[]>);
      chunks.set(address, loading);
      loading.catch(() => chunks.delete(address));
    }
    return chunks.get(address);
  }

  check(id: string) {
    return this.#get<Check>(`checks/${encodeURIComponent(id)}.json`);
  }

  async run(id: string, fingerprint: string, request: object): Promise<Outcome> {
    // Sent as plain text, which spares a cross-origin request its preflight.
    const body = JSON.stringify({ ...request, fingerprint });
    const path = `api/examples/${encodeURIComponent(id)}/run`;
    const response = await this.#fetch(path, { method: "POST", body });
    if (response.status !== CONFLICT) return bodyOf<Outcome>(response);
    return { outdated: true, error: { message: "The service no longer has this version." } };
  }

  // A file host may let browsers keep a file for days, so they are told to ask whether it changed.
  async #get<Body>(path: string) {
    return bodyOf<Body>(await this.#fetch(path, { cache: "no-cache" }));
  }

  async #fetch(path: string, options: RequestInit) {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    try {
      return await fetch(this.address(path), { ...options, credentials: "omit", signal });
    } catch {
      throw new Failure(`The site ${new URL(this.root).host} cannot be reached.`, 0);
    }
  }
}

async function bodyOf<Body>(response: Response): Promise<Body> {
  const { ok, status, headers, url } = response;
  const body = await response.json().catch(() => undefined);
  if (body && (ok || status === INVALID_INPUT)) return body;
  const wait = Number(headers.get("Retry-After")) || 0;
  if (status === 429) throw new Failure("The service has had too many requests from you.", wait);
  if (status === 503) throw new Failure("The service is busy.", wait);
  if (status >= 500) throw new Failure(`The site has a fault (HTTP ${status}).`, wait);
  if (body?.error?.message) throw new Failure(forReaders(body.error.message));
  if (ok) throw new Failure(`What came from ${url} is not Formulet's.`, 0);
  if (status === 404) throw new Failure(`There is nothing at ${url}. Check the example's name.`);
  throw new Failure(`The site refused the request (HTTP ${status}).`);
}
