// For a page that embeds examples as iframes: gives each the height that it asks for.
addEventListener("message", ({ data, source }) => {
  if (typeof data?.formuletHeight !== "number") return;
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.contentWindow === source) frame.style.height = `${data.formuletHeight}px`;
  }
});
// A frame may have loaded, and asked, before this script did.
for (const frame of document.querySelectorAll<HTMLIFrameElement>("iframe[data-formulet]")) {
  frame.style.border = "0";
  frame.contentWindow?.postMessage("formulet:height?", "*");
}
