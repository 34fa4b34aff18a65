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

// The page that holds the frame may ask for light or dark. Otherwise the reader's system decides.
export function followTheme() {
  const theme = new URLSearchParams(location.search).get("theme");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
}
