// The editor: a plain textarea, which highlight.ts colours once the panel is opened.
import { button, find, h, panelOf, row, whenOpened } from "../dom";
import { extra } from "../extras";
import { forReaders } from "../messages";
import { show } from "../show";
import type { State } from "../state";
import { restoreDiscarded } from "./drafts";
import { errorContent } from "./errors";

export function codePanel(state: State) {
  const panel = panelOf(state.root, "code");
  const area = h("textarea", { ariaLabel: "Code", spellcheck: false, autocapitalize: "off" });
  const editor = h("div", { className: "editor" }, area);
  const note = h("span", { className: "quiet", role: "status" });
  const problem = h("div", { className: "error" });
  const logs = h("pre", { className: "listing logs", tabIndex: 0, hidden: true });
  const output = h("div", { className: "output" }, problem, logs);
  const run = button("Run", () => state.runDraft());
  run.title = "Ctrl+Enter";
  const reset = button("Reset", () => {
    state.replaceDraft(state.bundle.program.code);
    state.runDraft();
  });
  const restore = button("Restore my edit", () => {
    restoreDiscarded(state);
    run.focus();
  });
  area.oninput = () => state.edit(area.value);
  // Tab is left alone, so that it moves on as it does everywhere else.
  area.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) state.runDraft();
  };
  panel.append(editor, row(run, reset, restore, note), output);
  for (const { id, source } of Object.values(state.bundle.program.chunks ?? {}).flat()) {
    if (source === null) continue;
    const listing = h("pre", { className: "listing", tabIndex: 0 }, source);
    panel.append(
      h("details", { className: "module" }, h("summary", {}, h("code", {}, id)), listing),
    );
  }
  whenOpened(state.root, "code", async () =>
    (await extra("highlight", panel)).highlight(state, editor),
  );

  const showNote = () => {
    const { editedDraft, source, evaluation, valid } = state;
    const waiting = valid ? "Running…" : "This code will run when the inputs are valid.";
    const hasRun = evaluation?.source.code === source.code;
    const text =
      editedDraft !== source.code ? "This code has not been run yet." : hasRun ? "" : waiting;
    if (note.textContent !== text) note.textContent = text;
  };
  const showDraft = () => {
    if (area.value !== state.draft) area.value = state.draft;
    // Paper has no Run button, so it gets the code that gives the results.
    find(panel, ".printed").textContent = state.source.code ?? state.bundle.program.code;
    area.rows = state.draft.split("\n").length;
    restore.hidden = state.discarded === undefined || state.discarded === state.draft;
    showNote();
  };
  showDraft();
  state.on("code", showDraft);
  state.on("input", showNote);
  show(state, output, ({ outcome }) => {
    problem.replaceChildren(...errorContent(state.root, outcome));
    logs.textContent = forReaders(outcome.logs?.join("\n") ?? "");
    logs.hidden = !logs.textContent;
    showNote();
  });
}
