// What Formulet's own pages need beyond the widget.
import { offerEmbedding } from "./embedding";
import { followTheme, reportHeight } from "./framed";
import { enableSearch } from "./search";

const { classList } = document.body;
if (classList.contains("gallery")) enableSearch();
if (classList.contains("example")) offerEmbedding();
if (classList.contains("embed")) {
  followTheme();
  reportHeight();
}

// A lesson waits for this: see lesson.css.
if (document.querySelector("link[as=font]")) {
  const show = () => classList.add("typeset");
  document.fonts.load('1em "Formulet Math"').then(show, show);
}
