// Says how far the result can be trusted, and never more than was checked.
import { find, h } from "../dom";
import { getJson, postRun } from "../engine/service";
import type { State } from "../state";
import type { Check } from "../types";

const SETTLE_MILLISECONDS = 400;

export function badgePanel(state: State) {
  const { bundle, id } = state;
  const badge = h("p", { className: "badge" });
  const verdict = h("div", { className: "verdict", role: "status" });
  find(state.root, ".footer").prepend(badge);
  find(state.root, ".outputs").append(verdict);
  let check: Check | undefined;

  const show = () => {
    const edited = state.code !== undefined || state.draft !== bundle.program.code;
    const current = check?.fingerprint === bundle.fingerprint && !state.outdated;
    const known = current ? check : undefined;
    const count = known?.compared.toLocaleString("en");
    const agrees = `Agrees with the Python reference on ${count} input${count === "1" ? "" : "s"}`;
    const [kind, text] = edited
      ? ["edited", "Edited: this code has not been checked"]
      : known?.passed
        ? ["agrees", agrees + (known.exhaustive ? ", the whole domain" : "")]
        : known
          ? ["fails", "This example fails its check"]
          : ["", ""];
    badge.dataset.kind = kind;
    badge.textContent = text;
  };
  const poll = async (wait: number) => {
    check = await getJson<Check>(`checks/${encodeURIComponent(id)}.json`).catch(() => undefined);
    if (check?.pending) setTimeout(poll, wait, Math.min(wait * 1.5, 10_000));
    show();
  };
  poll(300);
  state.on("code", show);
  state.on("outdated", show);

  let timer = 0;
  const ask = async () => {
    const { version, input, code } = state;
    const request = { input, code, verify: true };
    const reply = await postRun(id, bundle.fingerprint, request).catch(() => undefined);
    if (reply?.outdated) state.markOutdated();
    if (!reply?.verdict || version !== state.version) return;
    const { agrees, differences } = reply.verdict;
    verdict.dataset.agrees = String(agrees);
    verdict.replaceChildren(
      `On this input, the Python reference ${agrees ? "agrees." : "differs:"}`,
      ...differences.map(({ path, message }) => h("p", {}, h("code", {}, path), ` ${message}`)),
    );
  };
  state.on("input", () => {
    clearTimeout(timer);
    verdict.replaceChildren();
  });
  state.on("outcome", () => {
    const offered = bundle.service && (state.code === undefined || bundle.service.edits);
    // The first run is the page's doing, and a runaway would only run away again.
    const wanted = state.version > 1 && state.valid && state.outcome.status !== "timeout";
    clearTimeout(timer);
    if (offered && wanted && !state.outdated) timer = setTimeout(ask, SETTLE_MILLISECONDS);
  });
}
