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
