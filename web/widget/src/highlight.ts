// Draws coloured, numbered lines under the editor's textarea, whose own text is then transparent.
// The library's own editor assigns to innerHTML, which a page that requires Trusted Types forbids.
import { languages, type TokenStream, tokenizeText } from "prism-code-editor/prism";
import "prism-code-editor/prism/languages/javascript";
import { find, h } from "./dom";
import { linesOf } from "./lines";
import type { State } from "./state";

function colouredLines(code: string): HTMLElement[] {
  const lines = [h("div")];
  const write = (content: TokenStream | string, className: string) => {
    if (typeof content === "string") {
      content.split("\n").forEach((text, index) => {
        if (index) lines.push(h("div"));
        if (text) lines[lines.length - 1].append(className ? h("span", { className }, text) : text);
      });
      return;
    }
    for (const token of content) {
      if (typeof token === "string") write(token, className);
      else write(token.content, `token-${token.type}`);
    }
  };
  write(tokenizeText(code, languages.javascript), "");
  return lines;
}

export function highlight(state: State, editor: HTMLElement) {
  const area = find<HTMLTextAreaElement>(editor, "textarea");
  const backdrop = h("div", { className: "backdrop", ariaHidden: "true" });
  editor.prepend(backdrop);
  editor.classList.add("coloured");

  const mark = () => {
    const { evaluation, editedDraft, bundle, selected } = state;
    // A line number is good only for the text that it was worked out from.
    const failed =
      evaluation?.source.code === editedDraft && !evaluation?.outcome.error?.file
        ? evaluation?.outcome.error?.line
        : undefined;
    const chosen = editedDraft === undefined ? linesOf(bundle, selected) : [];
    [...backdrop.children].forEach((line, index) => {
      line.classList.toggle("failed", index + 1 === failed);
      line.classList.toggle("chosen", chosen.includes(index + 1));
    });
  };
  const paint = () => {
    backdrop.replaceChildren(...colouredLines(state.draft));
    mark();
  };
  state.on("code", paint);
  state.on("outcome", mark);
  state.on("select", mark);
  paint();

  area.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return;
    const indent = /(?:^|\n)([ \t]*)[^\n]*$/.exec(area.value.slice(0, area.selectionStart))?.[1];
    // Unlike setting the value, this keeps the browser's undo history.
    document.execCommand("insertText", false, `\n${indent ?? ""}`);
  });
}
