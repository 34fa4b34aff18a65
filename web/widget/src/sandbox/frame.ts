// Runs inside the sandboxed frame. It owns the workers, and ends one that runs too long.
import type { Limits, Outcome, Run } from "../types";

declare const WORKER_SOURCE: string;

type Request = Run & { key: string; locate?: boolean };

interface Message {
  lane: number;
  program: { key: string; dataKey: string };
  limits: Limits;
  request?: Request;
}

const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const lanes: ({ worker: Worker; known: Set<string> } | undefined)[] = [];

function introduce(known: Set<string>, whole: Message["program"]) {
  const program = known.has(whole.dataKey) ? { ...whole, tables: undefined } : whole;
  const forget = known.size >= 64;
  if (forget) known.clear();
  known.add(program.key).add(program.dataKey);
  return { program, forget };
}

function exchange({ lane, program, limits }: Message, request: Request) {
  lanes[lane] ??= { worker: new Worker(source), known: new Set() };
  const { worker, known } = lanes[lane];
  return new Promise<{ outcomes: Outcome[] }>((resolve) => {
    const finish = (json: string, spoiled: boolean) => {
      clearTimeout(timer);
      if (spoiled) {
        worker.terminate();
        lanes[lane] = undefined;
      }
      resolve(JSON.parse(json));
    };
    const fail = (status: string, message: string) =>
      finish(JSON.stringify({ outcomes: [{ status, error: { message } }] }), true);
    const timer = setTimeout(fail, limits.seconds * 1000, "timeout", limits.messages.timeout);
    worker.onmessage = ({ data }) => finish(data.slice(1), data[0] === "2");
    worker.onerror = () => fail("internal", "This browser cannot run the example.");
    const whole = known.has(request.key) ? request : { ...request, ...introduce(known, program) };
    worker.postMessage({ limits, request: JSON.stringify(whole) });
  });
}

async function answer(message: Message): Promise<Outcome[]> {
  const { request } = message;
  if (!request) return [];
  const { outcomes } = await exchange(message, request);
  const [{ error }] = outcomes;
  // See locate.js. A second run that is stopped brings outcomes, and no place.
  if (error?.line === 0) {
    const { outcomes: _, ...place } = await exchange(message, { ...request, locate: true });
    Object.assign(error, { line: null }, place);
  }
  return outcomes;
}

// Framed without the sandbox attribute, this would run a stranger's code with the site's origin.
if (origin === "null") {
  self.onmessage = async ({ data, ports, source }) => {
    if (source === parent) ports[0].postMessage(await answer(data));
  };
}
