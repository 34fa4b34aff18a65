// The page's side of the sandbox: one hidden frame with no origin, shared by every widget.
import { find, h } from "../dom";
import type { Program, Request } from "../harness/protocol";
import type { Lane, Message } from "../sandbox/frame";
import type { Bundle, Limits, Outcome, Run } from "../types";
import { FRAME, frameVersion, isOwnPage } from "./assets";
import { Failure } from "./retry";

// Resolves to nothing if the frame never started, or has died.
type Ask = (message: Message | null, seconds: number) => Promise<Outcome[] | undefined>;

let opened: Promise<Ask | undefined> | undefined;
let holder: HTMLElement | undefined;
// Each of the frame's workers takes one request at a time.
const queues: Partial<Record<Lane, Promise<unknown>>> = {};
let forbidden = false;
let failure: Failure | undefined;

// Why the frame did not start when it was last tried, if it did not.
export const frameFailure = () => failure;

export function ensureFrame(): Promise<Ask | undefined> {
  if (opened && (holder?.isConnected || forbidden)) return opened;
  opened = open().then((ask) => {
    if (ask) failure = undefined;
    else if (forbidden) failure = new Failure("This page forbids the frame that it runs in.");
    else {
      failure = new Failure("The frame that it runs in could not be loaded.", 0);
      opened = undefined;
    }
    return ask;
  });
  return opened;
}

function noteViolation({
  blockedURI,
  disposition,
  effectiveDirective,
}: SecurityPolicyViolationEvent) {
  // For a frame, the browser may report only the origin.
  const isOurs = blockedURI !== "" && FRAME.startsWith(blockedURI);
  if (isOurs && disposition === "enforce" && effectiveDirective === "frame-src") forbidden = true;
}

function addFrame() {
  const frame = h("iframe", { src: FRAME, hidden: true });
  frame.sandbox.add("allow-scripts");
  holder?.remove();
  holder = h("formulet-sandbox" as "div", { hidden: true });
  holder.attachShadow({ mode: "closed" }).append(frame);
  document.documentElement.append(holder);
  return frame;
}

function open(): Promise<Ask | undefined> {
  document.addEventListener("securitypolicyviolation", noteViolation);
  const inPage = isOwnPage && !holder && find<HTMLIFrameElement | null>(document, "iframe#sandbox");
  const frame = inPage || addFrame();
  if (inPage) holder = inPage;
  const sent = new Set<string>();
  // The frame keeps each chunk of modules, which may have megabytes.
  const lightened = (message: Message) => {
    const unsent = Object.entries(message.program.chunks ?? {}).filter(([key]) => !sent.has(key));
    for (const [key] of unsent) sent.add(key);
    return { ...message, program: { ...message.program, chunks: Object.fromEntries(unsent) } };
  };
  const ask: Ask = (message, seconds) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      const timer = setTimeout(resolve, seconds * 1000);
      port1.onmessage = ({ data }) => {
        clearTimeout(timer);
        port1.close();
        resolve(data);
      };
      frame.contentWindow?.postMessage(message && lightened(message), "*", [port2]);
    });
  return new Promise((resolve) => {
    // A frame that is blocked or lost loads too, but never answers. A cache may give an old one.
    const answers = async () => String(await ask(null, 1)) === frameVersion;
    const decide = async () => resolve((await answers()) ? ask : undefined);
    frame.onload = decide;
    // A frame in the page's HTML may have loaded before `onload` was set. It has once the page has.
    if (inPage && document.readyState === "complete") decide();
    else if (inPage) {
      answers().then((yes) => yes && resolve(ask));
      addEventListener("load", decide);
    }
    setTimeout(resolve, 15_000);
  });
}

export async function runInFrame(bundle: Bundle, run: Run): Promise<Outcome[] | undefined> {
  const { code, ...request } = run;
  const stored = bundle.program;
  const lane = code === undefined ? "stored" : "edited";
  const program = code === undefined ? stored : variant(stored, { code });
  const outcomes = await execute(lane, program, request, bundle.limits);
  if (!limitError(outcomes)) return outcomes;
  // A batch that is stopped does not say at which input. Its caller goes on one at a time.
  if (run.inputs.length > 1) return outcomes;
  // A stopped worker does not say what it was running, so the requirements are tried alone.
  for (const index of program.requirements.keys()) {
    const requirements = program.requirements.slice(0, index + 1);
    const screening = variant(stored, { code: "return null", requirements });
    const error = limitError(await execute(lane, screening, { inputs: run.inputs }, bundle.limits));
    if (error) return [undecided(index, error.message.replace("The snippet", "It"))];
  }
  return outcomes;
}

function limitError(outcomes: Outcome[] | undefined) {
  const first = outcomes?.[0];
  return first?.status === "timeout" || first?.status === "memory" ? first.error : undefined;
}

function undecided(index: number, why: string) {
  const path = `requires[${index}]`;
  const message = `${path} cannot be decided. ${why}`;
  const error = { message, fields: { [path]: message } };
  return { status: "invalid_input", error, undecided: true };
}

// The changes themselves stand in for a hash, which browsers offer only to secure pages.
function variant(program: Program, changes: Partial<Program>): Program {
  return { ...program, ...changes, key: program.key + JSON.stringify(changes) };
}

function execute(
  lane: Lane,
  program: Program,
  request: Omit<Request, "key">,
  limits: Limits,
): Promise<Outcome[] | undefined> {
  const turn = async () => {
    const ask = await ensureFrame();
    if (!ask) return undefined;
    // Locating an error can take a second run.
    const outcomes = await ask(
      { lane, program, limits, request: { key: program.key, ...request } },
      2 * limits.seconds + 3,
    );
    if (outcomes) return outcomes;
    // The frame enforces the time limit itself. Only running out of memory silences it.
    opened = undefined;
    return [{ status: "memory", error: { message: "The browser ran out of memory." } }];
  };
  const done = Promise.resolve(queues[lane]).then(turn);
  queues[lane] = done;
  return done;
}
