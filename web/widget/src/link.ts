// Links that restore the inputs and the code.
import { button, openPanel } from "./dom";
import { isRecord } from "./format";
import { loadGiven, readGiven } from "./given";
import { notice } from "./notices";
import type { State } from "./state";

const PREFIX = "#formulet=";

export function linkTo({ site, bundle, id, changed, editedDraft }: State): string {
  const content = JSON.stringify({ id, input: changed, code: editedDraft });
  return site.address(bundle.page) + PREFIX + encodeURIComponent(content);
}

// Whether the address held a link for this example. Its code is shown, and waits for Run.
export function followLink(state: State): boolean {
  if (!location.hash.startsWith(PREFIX)) return false;
  const encoded = location.hash.slice(PREFIX.length);
  const link = readGiven(decoded(encoded));
  if (!link || !isRecord(link.input)) {
    const id = /^%7B%22id%22%3A%22(.*?)%22/.exec(encoded)?.[1];
    if (id === undefined || decoded(id) === state.id) {
      const damaged =
        "This link is damaged, or was cut short, so its inputs and code are not shown.";
      notice(state, "link", `${damaged} Ask for it again.`);
    }
    return false;
  }
  if (link.id !== state.id) return false;
  notice(state, "link");
  loadGiven(state, link.input);
  state.replaceDraft(state.bundle.program.code);
  if (state.source.code !== undefined) state.runDraft();
  if (typeof link.code === "string" && link.code !== state.draft) offerCode(state, link.code);
  return true;
}

function decoded(text: string) {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}

function offerCode(state: State, code: string) {
  state.edit(code);
  const panel = openPanel(state.root, "code");
  notice(
    state,
    "link",
    "This link has edited code, which has not been run. The results are the original code's. ",
    button("Show the edit", () => panel.scrollIntoView({ block: "nearest" })),
    " ",
    button("Run the edit", () => state.runDraft()),
  );
  state.on("code", () => {
    if (state.editedDraft === state.source.code) notice(state, "link");
  });
}
