// What a reader must know before trusting the numbers. It stands under the title, in view.
import { type Child, find, h } from "./dom";
import type { State } from "./state";

// Replaces the notice on this topic. With no content, takes it away.
export function notice({ root }: State, topic: string, ...content: Child[]) {
  root.querySelector(`.notice[data-topic=${topic}]`)?.remove();
  if (!content.length) return;
  const element = h("p", { className: "notice", role: "alert" }, ...content);
  element.dataset.topic = topic;
  find(root, "h2").after(element);
}
