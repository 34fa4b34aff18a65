// Runs a snippet in the reader's browser or, where its frame is not to be had, on the service.
import type { Bundle, Outcome, Run } from "../types";
import { ensureFrame, frameFailure, runInFrame } from "./frame";
import { Failure } from "./retry";
import type { Site } from "./site";

// Outcomes for the first inputs, and at least one. Ask again for the rest.
export async function runSnippet(
  site: Site,
  id: string,
  bundle: Bundle,
  run: Run,
): Promise<Outcome[]> {
  const { inputs, code, claims } = run;
  try {
    // With a service to fall back on, a frame that has failed is not waited for.
    if (bundle.service && frameFailure()) ensureFrame();
    else {
      const local = await runInFrame(bundle, run);
      if (local) return local;
    }
    if (!bundle.service) throw frameFailure();
    return [await site.run(id, bundle.fingerprint, { input: inputs[0], code, claims })];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { explanation, retrySeconds } = error;
    const message = `The example could not be run. ${explanation}`;
    return [{ status: "unavailable", error: { message }, retrySeconds }];
  }
}
