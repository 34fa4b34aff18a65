// Keeps a reader's edits for as long as the tab is open, so that a reload does not lose them.
import { button, openPanel } from "../dom";
import { notice } from "../notices";
import type { State } from "../state";

// `place` tells apart the widgets of one example on one page.
export function keepDrafts(state: State, place: number) {
  const key = `formulet-edits:${JSON.stringify([location.pathname, state.site.root, state.id, place])}`;
  const { draft, discarded } = read(key);
  // An author may since have saved this very edit as the snippet.
  const lost = draft === state.draft ? undefined : draft;
  state.discarded = lost ?? discarded;
  if (lost !== undefined) {
    const restore = button("Restore it", () => {
      restoreDiscarded(state);
      openPanel(state.root, "code");
    });
    notice(state, "draft", "You edited this code earlier. This is the original. ", restore);
  }
  state.on("code", () => {
    if (state.source.code !== undefined || state.draft === lost) notice(state, "draft");
    write(key, { draft: state.editedDraft, discarded: state.discarded });
  });
}

export function restoreDiscarded(state: State) {
  state.replaceDraft(state.discarded ?? state.draft);
}

interface Kept {
  draft?: string;
  discarded?: string;
}

// A page may be denied storage, or have filled it. Edits then last until it is closed or reloaded.
function read(key: string): Kept {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "{}");
  } catch {
    return {};
  }
}

function write(key: string, kept: Kept) {
  try {
    if (kept.draft === undefined && kept.discarded === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(kept));
  } catch {}
}
