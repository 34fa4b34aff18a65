// Hosts the harness in a browser's Worker, as v8_worker.py does on the server.
import type { Harness, Limits, LogListener } from "../harness/protocol";

// The built harness, which scripts/browser.js puts in front of this script.
declare const startHarness: (limits: Limits, onLog: LogListener) => Harness;

// Taken now, because the harness removes them from the global object.
const send = postMessage.bind(self) as (message: unknown) => void;
const later = setTimeout.bind(self);
let harness: Harness;

function answer(reply: string | null) {
  // Promise callbacks run before any timer does.
  if (reply === null) later(() => send(harness.settle()));
  else send(reply);
}

addEventListener("unhandledrejection", (event) => event.preventDefault());
addEventListener("error", (event) => {
  if (!harness) return;
  event.preventDefault();
  answer(harness.uncaught(event.lineno, event.colno));
});
addEventListener("message", ({ data }) => {
  harness ??= startHarness(data.limits, (line, isFirst) => send({ line, isFirst }));
  answer(harness.run(data.request));
});
