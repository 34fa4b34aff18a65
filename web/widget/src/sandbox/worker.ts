// Hosts the harness in a browser's Worker, as v8_worker.py does on the server.

interface Harness {
  run(request: string): string;
  place(line: number, column: number): string;
  settle(): string;
}

export function serve(makeHarness: (limits: unknown) => Harness) {
  // Taken now, because the harness removes them from the global object.
  const reply = postMessage.bind(self) as (message: string) => void;
  const later = setTimeout.bind(self);
  let harness: Harness;
  const answer = (text: string) =>
    text[0] === "1" ? later(() => reply(harness.settle() + text.slice(1))) : reply(text);
  addEventListener("unhandledrejection", (event) => event.preventDefault());
  addEventListener("error", (event) => {
    if (!harness) return;
    event.preventDefault();
    answer(harness.place(event.lineno, event.colno));
  });
  addEventListener("message", ({ data }) => {
    harness ??= makeHarness(data.limits);
    answer(harness.run(data.request));
  });
}
