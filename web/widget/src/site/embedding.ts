// The two ways to embed an example, ready to copy. Only the browser knows the site's address.
import { copyFrom } from "../clipboard";
import { all, find } from "../dom";

const escaped = (text = "") => text.replace(/[&"<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function offerEmbedding() {
  const panel = find(document, "#embedding");
  const { root, id, frame, page } = panel.dataset;
  const url = (path = "") => escaped(new URL(root + path, location.href).href);
  const title = escaped(document.title);
  const theme = find<HTMLSelectElement>(panel, "select");
  const areas = all<HTMLTextAreaElement>(panel, "textarea");
  const outcomes = all(panel, "[role=status]");
  const write = () => {
    const query = theme.value ? `?theme=${theme.value}` : "";
    areas[0].value = `<script type="module" src="${url("formulet.js")}"></script>
<formulet-example name="${escaped(id)}"><a href="${url(page)}">${title}</a></formulet-example>`;
    areas[1].value = `<iframe data-formulet src="${url(frame + query)}" title="${title}" allow="clipboard-write" width="100%" height="600"></iframe>
<script async src="${url("assets/resize.js")}"></script>`;
    for (const outcome of outcomes) outcome.textContent = "";
  };
  theme.onchange = write;
  write();
  all(panel, "button").forEach((button, index) => {
    button.onclick = async () => {
      write();
      outcomes[index].textContent = await copyFrom(areas[index]);
    };
  });
  panel.hidden = false;
}
