// Says how far the example can be trusted, and never more than was checked.
import { find, h } from "../dom";
import { pause, retrying } from "../engine/retry";
import type { State } from "../state";
import type { Check } from "../types";

interface Badge {
  kind: "agrees" | "fails" | "edited" | "";
  text: string;
  facts?: Check["facts"];
}

const NONE: Badge = { kind: "", text: "" };
const EDITED: Badge = { kind: "edited", text: "Edited: this code has not been checked" };

export function badgePanel(state: State) {
  const { site, id, bundle, root } = state;
  const holder = h("div", { className: "trust" });
  find(root, ".footer").prepend(holder);
  let stored = NONE;
  let shown: Badge | undefined;
  const update = () => {
    const edited = state.source.code !== undefined || state.editedDraft !== undefined;
    const badge = edited ? EDITED : state.outdated ? NONE : stored;
    if (badge !== shown) holder.replaceChildren(drawn(badge));
    shown = badge;
  };
  const store = (badge: Badge) => {
    stored = badge;
    update();
  };
  const excuse = (why: string) => store({ kind: "", text: `No check to show. ${why}` });

  const poll = async () => {
    for (let tries = 0; !state.outdated; tries++) {
      const check = await retrying(root, () => site.check(id), excuse);
      if (!check) return;
      if (check.fingerprint === bundle.fingerprint) return store(badgeOf(check));
      if (check.pending) store(NONE);
      else {
        // Either the example has changed, or a cache still holds the check of an earlier version.
        if (await site.hasChanged(id, bundle)) return state.markOutdated();
        excuse("The site's is of another version of this example.");
      }
      await pause(root, tries);
    }
  };
  state.on("code", update);
  state.on("outdated", update);
  update();
  poll();
}

function badgeOf({ passed, compared, exhaustive, facts }: Check): Badge {
  if (!passed) return { kind: "fails", text: "This example fails its check", facts };
  const inputs = `${compared.toLocaleString("en")} input${compared === 1 ? "" : "s"}`;
  const text = `Agrees with the Python reference on ${inputs}`;
  return { kind: "agrees", text: exhaustive ? `${text}, the whole domain` : text, facts };
}

function drawn({ kind, text, facts = [] }: Badge): HTMLElement {
  const headline = h(facts.length ? "summary" : "p", { className: "badge" }, text);
  headline.dataset.kind = kind;
  if (!facts.length) return headline;
  const rows = facts.flatMap(([label, fact]) => [h("dt", {}, label), h("dd", {}, fact)]);
  return h("details", {}, headline, h("dl", { className: "facts" }, ...rows));
}
