// Boxes grow to show the whole of a number, and never shrink.

export function widen(box: HTMLInputElement, text = box.value) {
  const before = Number(box.style.getPropertyValue("--characters"));
  box.style.setProperty("--characters", String(Math.max(before, text.length)));
}

export function widenAsTyped(box: HTMLInputElement) {
  widen(box);
  box.addEventListener("input", () => widen(box));
}
