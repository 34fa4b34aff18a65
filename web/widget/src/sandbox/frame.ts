// Runs inside the sandboxed frame. It owns the workers, and ends one that runs too long.
import type { Module, Outcome, Program, Reply, Request } from "../harness/protocol";
import type { Limits } from "../types";

declare const WORKER_SOURCE: string;
declare const FRAME_VERSION: string;

// Stored snippets and edited code each have a worker, so that an edit cannot hold up the others.
export type Lane = "stored" | "edited";

export interface Message {
  lane: Lane;
  program: Program;
  limits: Limits;
  request: Request;
}

interface Host {
  worker: Worker;
  // The keys of what it has been sent.
  known: Set<string>;
}

// With this many programs, chunks and sets of data, a worker drops all but those in use.
const MOST_KEYS_KEPT = 64;
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const lanes: Partial<Record<Lane, Host>> = {};
// The keys of the programs that change built-ins. Each of their requests gets a new worker.
const unfrozen = new Set<string>();
// The page sends each chunk once, since a package may have megabytes.
const chunks = new Map<string, Module[]>();

const newHost = (): Host => ({ worker: new Worker(source), known: new Set() });

// The part of a request that gives a worker a program that is new to it.
function introduce(known: Set<string>, program: Program): Partial<Request> {
  const tables = known.has(program.dataKey) ? undefined : program.tables;
  const unsent = program.chunkKeys.filter((key) => !known.has(key));
  const forget = known.size >= MOST_KEYS_KEPT + program.chunkKeys.length;
  if (forget) known.clear();
  for (const key of [program.key, program.dataKey, ...program.chunkKeys]) known.add(key);
  const sent = Object.fromEntries(unsent.map((key) => [key, chunks.get(key) as Module[]]));
  return { program: { ...program, tables, chunks: sent }, forget };
}

function exchange({ lane, program, limits }: Message, request: Request): Promise<Reply> {
  const ownRealm = unfrozen.has(program.key);
  if (!ownRealm) lanes[lane] ??= newHost();
  const { worker, known } = ownRealm ? newHost() : (lanes[lane] as Host);
  let logs: string[] = [];
  return new Promise((resolve) => {
    const finish = (reply: Reply) => {
      clearTimeout(timer);
      if (ownRealm || reply.next === "discard") worker.terminate();
      if (!ownRealm && reply.next === "discard") lanes[lane] = undefined;
      resolve(reply);
    };
    const fail = (status: string, message: string) =>
      finish({ next: "discard", outcomes: [{ status, error: { message }, logs }] });
    const timer = setTimeout(fail, limits.seconds * 1000, "timeout", limits.messages.timeout);
    worker.onmessage = ({ data }) => {
      if (typeof data === "string") return finish(JSON.parse(data));
      if (data.isFirst) logs = [];
      logs.push(JSON.parse(data.line));
    };
    worker.onerror = () => fail("internal", "This browser cannot run the example.");
    const whole = known.has(request.key) ? request : { ...request, ...introduce(known, program) };
    worker.postMessage({ limits: { ...limits, ownRealm }, request: JSON.stringify(whole) });
  });
}

async function answer(message: Message): Promise<Outcome[]> {
  const { key, chunks: sent = {} } = message.program;
  for (const [key, modules] of Object.entries(sent)) chunks.set(key, modules);
  const { outcomes } = await exchange(message, message.request);
  if (!unfrozen.has(key) && outcomes.some(({ wantsOwnRealm }) => wantsOwnRealm)) {
    unfrozen.add(key);
    return answer(message);
  }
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
  // It starts now, while the page is still being put together.
  lanes.stored = newHost();
  lanes.stored.worker.onerror = () => {
    lanes.stored = undefined;
  };
  self.onmessage = async ({ data, ports, source }) => {
    // A null message only asks whether the frame is running, and which it is.
    if (source === parent) ports[0].postMessage(data ? await answer(data) : FRAME_VERSION);
  };
}
