// Hosts the harness in a browser's Worker, as v8_worker.py does on the server.

interface Harness {
  run(request: string): string;
  settle(): string;
}

export function serve(makeHarness: (limits: unknown) => Harness) {
  // Taken now, because the harness removes them from the global object.
  const reply = postMessage.bind(self) as (message: string) => void;
  const later = setTimeout.bind(self);
  let harness: Harness;
  const settleThenReply = (json: string) => later(() => reply(harness.settle() + json));
  addEventListener("unhandledrejection", (event) => event.preventDefault());
  addEventListener("error", (event) => {
    if (!harness) return;
    event.preventDefault();
    settleThenReply(JSON.stringify({ line: event.lineno, column: event.colno }));
  });
  addEventListener("message", ({ data }) => {
    harness ??= makeHarness(data.limits);
    const answer = harness.run(data.request);
    if (answer[0] === "1") settleThenReply(answer.slice(1));
    else reply(answer);
  });
}
