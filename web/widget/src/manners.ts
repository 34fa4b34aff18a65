// How a widget behaves towards the page around it, and under the pointer.
import { all } from "./dom";

// A host's dialog or focus trap needs these.
const SHARED_KEYS = ["Tab", "Escape"];
// Their heights change with the inputs and the results.
const BLOCKS = ".notice, .field, .outputs, .bench, .plots, .worked, [data-panel]";
const ENDS_OF_PRESS = ["pointerup", "mouseup", "pointercancel"];

// From outside the shadow root, a key seems typed on no box at all, and sets off the page's shortcuts.
export function keepKeys(root: HTMLElement) {
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    root.addEventListener(type, (event) => {
      if (!SHARED_KEYS.includes(event.key)) event.stopPropagation();
    });
  }
}

// A press takes the focus from a box, which may show an error or a new result. Until the press
// ends, all that is above it keeps its height, so that the click or the drag keeps its target.
export function holdStill(root: HTMLElement) {
  let held: HTMLElement[] = [];
  let timer = 0;
  const release = () => {
    for (const { style } of held) style.height = style.overflowY = "";
    held = [];
  };
  const hold = ({ clientY, button, target }: MouseEvent) => {
    // A menu keeps the end of the press to itself.
    if (button !== 0 || target instanceof HTMLSelectElement) return;
    clearTimeout(timer);
    const above = all(root, BLOCKS)
      .filter((block) => block.offsetHeight && block.getBoundingClientRect().bottom <= clientY)
      .map((block) => ({ block, height: getComputedStyle(block).height }));
    for (const { block, height } of above) {
      Object.assign(block.style, { height, overflowY: "clip" });
      held.push(block);
    }
    for (const type of ENDS_OF_PRESS) addEventListener(type, releaseAfterClick, true);
  };
  const releaseAfterClick = () => {
    for (const type of ENDS_OF_PRESS) removeEventListener(type, releaseAfterClick, true);
    timer = setTimeout(release);
  };
  // After a touch, the focus moves only with the mouse events that follow it.
  root.addEventListener("pointerdown", hold, true);
  root.addEventListener("mousedown", hold, true);
}
