// Runs inside the sandboxed frame. It owns the workers, and ends one that runs too long.
import type { Outcome, Program, Reply, Request } from "../harness/protocol";
import type { Limits } from "../types";

declare const WORKER_SOURCE: string;

// Stored snippets and edited code each have a worker, so that an edit cannot hold up the others.
export type Lane = "stored" | "edited";

export interface Message {
  lane: Lane;
  program: Program;
  limits: Limits;
  request: Request;
}

// With this many programs and sets of data, a worker drops all but the data in use.
const MOST_KEYS_KEPT = 64;
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
// `known` holds the keys of what the worker has been sent.
const lanes: Partial<Record<Lane, { worker: Worker; known: Set<string> }>> = {};

// The part of a request that gives a worker a program that is new to it.
function introduce(known: Set<string>, program: Program): Partial<Request> {
  const tables = known.has(program.dataKey) ? undefined : program.tables;
  const forget = known.size >= MOST_KEYS_KEPT;
  if (forget) known.clear();
  known.add(program.key).add(program.dataKey);
  return { program: { ...program, tables }, forget };
}

function exchange({ lane, program, limits }: Message, request: Request): Promise<Reply> {
  lanes[lane] ??= { worker: new Worker(source), known: new Set() };
  const { worker, known } = lanes[lane];
  return new Promise((resolve) => {
    const finish = (reply: Reply) => {
      clearTimeout(timer);
      if (reply.next === "discard") {
        worker.terminate();
        lanes[lane] = undefined;
      }
      resolve(reply);
    };
    const fail = (status: string, message: string) =>
      finish({ next: "discard", outcomes: [{ status, error: { message } }] });
    const timer = setTimeout(fail, limits.seconds * 1000, "timeout", limits.messages.timeout);
    worker.onmessage = ({ data }) => finish(JSON.parse(data));
    worker.onerror = () => fail("internal", "This browser cannot run the example.");
    const whole = known.has(request.key) ? request : { ...request, ...introduce(known, program) };
    worker.postMessage({ limits, request: JSON.stringify(whole) });
  });
}

async function answer(message: Message): Promise<Outcome[]> {
  const { outcomes } = await exchange(message, message.request);
  const [{ error }] = outcomes;
  // See harness/locate.ts. If the second run is stopped, the error stays without a line.
  if (error?.line === 0) {
    const { place } = await exchange(message, { ...message.request, locate: true });
    Object.assign(error, { line: null }, place);
  }
  return outcomes;
}

// Framed without the sandbox attribute, this would run a stranger's code with the site's origin.
if (origin === "null") {
  self.onmessage = async ({ data, ports, source }) => {
    // A null message only asks whether the frame is running.
    if (source === parent) ports[0].postMessage(data ? await answer(data) : []);
  };
}
