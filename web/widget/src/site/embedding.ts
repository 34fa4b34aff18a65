// The two ways to embed an example, ready to copy. Only the browser knows the site's address.
import { all, find } from "../dom";

const quoted = (text = "") => `"${text.replace(/[&"<>]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`;

export function offerEmbedding() {
  const panel = find(document, "#embedding");
  const { root, id, frame } = panel.dataset;
  const url = (path = "") => quoted(new URL(root + path, location.href).href);
  const snippets = [
    `<script type="module" src=${url("formulet.js")}></script>\n<formulet-example name=${quoted(id)}></formulet-example>`,
    `<iframe data-formulet src=${url(frame)} title=${quoted(document.title)} width="100%" height="600"></iframe>\n<script async src=${url("assets/resize.js")}></script>`,
  ];
  all<HTMLTextAreaElement>(panel, "textarea").forEach((area, index) => {
    area.value = snippets[index];
    all(panel, "button")[index].onclick = () => {
      area.select();
      navigator.clipboard?.writeText(area.value).catch(() => {});
    };
  });
  panel.hidden = false;
}
