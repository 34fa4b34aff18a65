// Runs a snippet in the reader's browser or, where the page forbids that, on the service.
import type { Bundle, Outcome, Run } from "../types";
import { runInFrame } from "./frame";
import { postRun } from "./service";

// Outcomes for the first inputs, and at least one. Ask again for the rest.
export async function runSnippet(id: string, bundle: Bundle, run: Run): Promise<Outcome[]> {
  const local = await runInFrame(bundle, run);
  if (local) return local;
  const { inputs, code, claims } = run;
  const message = "This page forbids the example's frame, and no service can run it instead.";
  const remote =
    bundle.service &&
    postRun(id, bundle.fingerprint, { input: inputs[0], code, claims }).catch(() => null);
  return [(await remote) ?? { error: { message } }];
}
