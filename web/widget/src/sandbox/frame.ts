// Runs inside the sandboxed frame. It owns the workers, and ends one that runs too long.
import type { Limits, Outcome, Run } from "../types";

declare const WORKER_SOURCE: string;

interface Message {
  lane: number;
  program: { code: string };
  limits: Limits;
  request?: Run & { key: string; locate?: boolean };
}

// Lines that the harness puts ahead of a snippet.
const LINES_BEFORE = 3;
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const lanes: ({ worker: Worker; known: Set<string> } | undefined)[] = [];

function exchange({ lane, program, limits }: Message, request: { key: string }) {
  lanes[lane] ??= { worker: new Worker(source), known: new Set() };
  const { worker, known } = lanes[lane];
  return new Promise<{ outcomes: Outcome[]; line: number; column: number }>((resolve) => {
    const finish = (json: string, spoiled: boolean) => {
      clearTimeout(timer);
      if (spoiled) {
        worker.terminate();
        lanes[lane] = undefined;
      }
      try {
        resolve(JSON.parse(json));
      } catch {
        fail(
          "invalid_result",
          "The result cannot be read, because the snippet changed a built-in.",
        );
      }
    };
    const fail = (status: string, message: string) =>
      finish(JSON.stringify({ outcomes: [{ status, error: { message } }] }), true);
    const timer = setTimeout(fail, limits.seconds * 1000, "timeout", limits.messages.timeout);
    worker.onmessage = ({ data }) => finish(data.slice(1), data[0] === "2");
    worker.onerror = () => fail("internal", "This browser cannot run the example.");
    const whole = known.has(request.key) ? request : { ...request, program };
    known.add(request.key);
    worker.postMessage({ limits, request: JSON.stringify(whole) });
  });
}

async function answer(message: Message): Promise<Outcome[]> {
  const { request, program } = message;
  if (!request) return [];
  const { outcomes } = await exchange(message, request);
  const [{ status, error }] = outcomes;
  if (error && !error.line && (status === "syntax_error" || status === "threw")) {
    const located = { ...request, locate: true };
    const { line, column } = await exchange(message, located);
    const last = (request.code ?? program.code).trimEnd().split("\n").length;
    if (line > LINES_BEFORE)
      Object.assign(error, { line: Math.min(line - LINES_BEFORE, last), column });
  }
  return outcomes;
}

// Framed without the sandbox attribute, this would run a stranger's code with the site's origin.
if (origin === "null") {
  self.onmessage = async ({ data, ports, source }) => {
    if (source === parent) ports[0].postMessage(await answer(data));
  };
}
