// The editor: a plain textarea, which highlight.ts colours once the panel is opened.
import { button, find, h, row, whenOpened } from "../dom";
import { extra } from "../extras";
import type { State } from "../state";

export function codePanel(state: State) {
  const original = state.bundle.program.code;
  const panel = find<HTMLDetailsElement>(state.root, "[data-panel=code]");
  const area = h("textarea", { ariaLabel: "Code", spellcheck: false, autocapitalize: "off" });
  const editor = h("div", { className: "editor" }, area);
  const note = h("span", { className: "quiet", role: "status" });
  const problem = h("p", { className: "error" });
  const logs = h("pre", { className: "listing logs", tabIndex: 0, hidden: true });
  const reset = button("Reset", () => {
    state.edit(original);
    state.runDraft();
  });
  const run = Object.assign(
    button("Run", () => state.runDraft()),
    { title: "Ctrl+Enter" },
  );
  area.oninput = () => state.edit(area.value);
  // Tab is left alone, so that it moves on as it does everywhere else.
  area.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) state.runDraft();
  };
  panel.append(editor, row(run, reset, note), problem, logs);
  whenOpened(state.root, "code", async () => (await extra("highlight"))?.highlight(state, editor));
  const showDraft = () => {
    if (area.value !== state.draft) area.value = state.draft;
    find(panel, ".printed").textContent = state.draft;
    area.rows = state.draft.split("\n").length;
    note.textContent =
      state.draft === (state.code ?? original) ? "" : "This code has not been run yet.";
  };
  showDraft();
  state.on("code", showDraft);
  state.on("outcome", () => {
    problem.textContent = find(state.root, ".outputs > .error").textContent;
    logs.textContent = state.outcome.logs?.join("\n") ?? "";
    logs.hidden = !logs.textContent;
  });
}
