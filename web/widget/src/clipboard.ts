// Copies a box's text, and gives the words that tell the reader how that went.

export async function copyFrom(box: HTMLInputElement | HTMLTextAreaElement): Promise<string> {
  box.focus({ preventScroll: true });
  box.select();
  // The older way also works over plain HTTP, and in frames that are not allowed the newer one.
  if (document.execCommand("copy")) return "Copied.";
  try {
    await navigator.clipboard.writeText(box.value);
    return "Copied.";
  } catch {
    return "Not copied. It is selected, for you to copy.";
  }
}
