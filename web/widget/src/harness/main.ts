// Runs programs for a host, which is a V8 worker or a Worker in a reader's browser.
//
// Snippets can change Object.prototype and Array.prototype during a run, and so be handed any
// object that the harness uses with them. Whatever outlasts a run must therefore be frozen, have no
// prototype, or never be passed to a method of theirs. Replies are written as text for that reason.
import { prepare } from "./attempt";
import { fixLocale, keepToUtc, stopClock } from "./clock";
import { clone } from "./clone";
import { installConsole } from "./console";
import { failure } from "./errors";
import { type Locating, placeOf, throwAgain } from "./locate";
import { lockDown } from "./lockdown";
import { freezeDeeply } from "./objects";
import { programFor } from "./programs";
import { mayHavePromises, resetPromises } from "./promises";
import type { Harness, Input, Limits, LogListener, Reply, Request } from "./protocol";
import { resetRedefinitions, restoreAfterRequest, restoreWithinRequest } from "./prototypes";
import { installRandom } from "./random";
import { firstUnmet } from "./requirements";

// A batch hands back what it has after this long, so that its deadline can be a short one.
const BATCH_MILLISECONDS = 20;
// Longer where each batch costs a new realm.
const OWN_REALM_MILLISECONDS = 100;
// Taken before clock.ts stops the clock.
const realNow = Date.now;

export function start(limits: Limits, onLog?: LogListener): Harness {
  installRandom();
  installConsole(freezeDeeply(limits), onLog);
  if (!limits.localTime) keepToUtc();
  stopClock();
  fixLocale(limits.localTime ? {} : { timeZone: "UTC" });
  globalThis.structuredClone = (value) => clone(value);
  lockDown(limits.ownRealm === true);

  // What is left to do for the current request.
  let nextPart: () => string | null;
  let locating: Locating | undefined;
  let unsettled = "";

  function run(requestText: string): string | null {
    // With no prototype, a getter that a snippet adds to Object.prototype is never handed it.
    const request: Request = { __proto__: null, ...JSON.parse(requestText) };
    const { inputs, partSize = Infinity } = request;
    const program = programFor(request);
    resetPromises(program.mentionsPromises);
    resetRedefinitions();
    locating = request.locate
      ? { code: program.code, compiled: false, hasImports: program.linked.imports.length > 0 }
      : undefined;
    if (locating) {
      throwAgain(program, inputs[0], locating);
      return uncaught(0, 0);
    }
    const attempt = prepare(program, request, limits);
    const outcomeOf = (input: Input) =>
      firstUnmet(program.requirements, input, program.data, program.seeded) ?? attempt(input);
    const until = realNow() + (limits.ownRealm ? OWN_REALM_MILLISECONDS : BATCH_MILLISECONDS);
    let done = 0;
    nextPart = () => {
      let outcomes = outcomeOf(inputs[done++]);
      while (done < inputs.length && realNow() < until) {
        const partIsFull = done % partSize === 0 || outcomes.length >= limits.resultBytes;
        if (partIsFull || !restoreWithinRequest() || mayHavePromises()) {
          return reply(outcomes, "more");
        }
        outcomes += `,${outcomeOf(inputs[done++])}`;
      }
      return reply(outcomes, "ready");
    };
    return nextPart();
  }

  function reply(outcomes: string, next: "ready" | "more"): string | null {
    const body = `"outcomes":[${outcomes}]`;
    if (!restoreAfterRequest()) return replyText("discard", body);
    if (!mayHavePromises()) return replyText(next, body);
    unsettled = body;
    return null;
  }

  function uncaught(line: number, column: number): string | null {
    // Except while an error is being located, one that goes uncaught is the harness's own.
    if (!locating) {
      const outcome = failure("internal", "The sandbox failed. Try again.");
      return replyText("discard", `"outcomes":[{${outcome}}]`);
    }
    unsettled = `"outcomes":[],"place":{${placeOf(locating, line, column)}}`;
    return null;
  }

  function settle(): string {
    return replyText(restoreAfterRequest() ? "ready" : "discard", unsettled);
  }

  return { run, resume: () => nextPart(), uncaught, settle };
}

// `next` comes first, where v8_worker.py can read it without parsing the rest.
function replyText(next: Reply["next"], body: string): string {
  return `{"next":"${next}",${body}}`;
}
