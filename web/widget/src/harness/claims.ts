// Evaluates an example's claims about a result.
import { decode } from "./encode";
import { freezeDeeply } from "./objects";
import { makeProbe, type Probe } from "./probes";
import type { Program, Tables } from "./protocol";
import { restoreWithinRequest } from "./prototypes";

export function claimsOf({ claims, tolerance }: Program): Probe[] {
  return freezeDeeply(claims.map((holds) => makeProbe("input, result, data", holds, tolerance)));
}

// Each claim gets fresh copies: the snippet, or an earlier claim, may have sorted a list in place.
export function judge(claims: Probe[], inputText: string, resultText: string, data: Tables) {
  restoreWithinRequest();
  return claims.map((claim) => {
    const holds = claim(JSON.parse(inputText), decode(resultText), data);
    restoreWithinRequest();
    return holds;
  });
}
