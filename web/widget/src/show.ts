// The one way to put a run on screen. The element's `data-status` then says whether what it holds
// is current, and the styles dim, strike out or hide its `.value`s and `.chart`s when it is not.
import type { Evaluation, Source, State } from "./state";

// Most runs end sooner. Starting a transition for each would cost a drag a third of its frames.
export const SLOW_MILLISECONDS = 250;

// `draw` is given the last run, now and after each later one. It may be asynchronous: then calls
// never overlap, and runs that end meanwhile become one call. Gives a function that draws again.
export function show(
  state: State,
  element: HTMLElement,
  draw: (evaluation: Evaluation) => unknown,
): () => void {
  let drawn: Source | undefined;
  let drawing = false;
  let again = false;
  let timer = 0;
  const mark = () => {
    const status = state.statusOf(drawing ? undefined : drawn);
    if (status === element.dataset.status) return;
    clearTimeout(timer);
    element.removeAttribute("data-slow");
    if (status === "running")
      timer = setTimeout(() => element.setAttribute("data-slow", ""), SLOW_MILLISECONDS);
    element.dataset.status = status;
    element.setAttribute("aria-busy", String(status === "running"));
  };
  const redraw = async () => {
    again = true;
    if (drawing) return;
    while (again && state.evaluation) {
      again = false;
      const { evaluation } = state;
      const work = draw(evaluation);
      if (work instanceof Promise) {
        drawing = true;
        mark();
        await work.finally(() => (drawing = false));
      }
      drawn = evaluation.source;
    }
    mark();
  };
  state.on("input", mark);
  state.on("outcome", redraw);
  state.on("digits", redraw);
  redraw();
  return redraw;
}
