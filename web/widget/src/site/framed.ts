// Inside an iframe: tells the host page how tall the example is, and opens links outside.

export function reportHeight() {
  const report = () => {
    const formuletHeight = Math.ceil(document.body.getBoundingClientRect().height) + 4;
    parent.postMessage({ formuletHeight }, "*");
  };
  new ResizeObserver(report).observe(document.body);
  addEventListener("message", ({ data }) => data === "formulet:height?" && report());
  addEventListener("click", (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link) link.target = "_blank";
  });
}
