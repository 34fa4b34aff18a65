// Asks the service whether the Python reference agrees, on the reader's own input and code.
import { type Child, find, h } from "../dom";
import { retrying } from "../engine/retry";
import { format, toNumber } from "../format";
import { forReaders } from "../messages";
import type { Source, State } from "../state";
import type { Difference, Verdict } from "../types";

const SETTLE_MILLISECONDS = 400;
const MOST_DIFFERENCES = 3;

export function verdictPanel(state: State) {
  const { site, id, bundle } = state;
  const line = h("div", { className: "verdict", role: "status" });
  find(state.root, ".remarks").append(line);
  const say = (agrees: boolean | undefined, ...content: Child[]) => {
    line.dataset.agrees = String(agrees ?? "");
    line.style.minHeight = "";
    line.replaceChildren(...content);
  };
  // It keeps its room until the next one comes, so that nothing below it moves twice.
  const clear = () => {
    if (!line.firstChild) return;
    line.style.minHeight = `${line.getBoundingClientRect().height}px`;
    line.replaceChildren();
  };

  const ask = async (source: Source) => {
    const { input, code, fingerprint } = source;
    const excuse = (why: string) => say(undefined, `No verdict from the Python reference. ${why}`);
    const reply = await retrying(
      state.root,
      () => site.run(id, fingerprint, { input, code, verify: true }),
      excuse,
      () => source === state.source && !state.outdated,
    );
    if (reply?.outdated) state.markOutdated();
    else if (reply?.verdict) say(reply.verdict.agrees, ...wording(reply.verdict));
    else if (reply) excuse(forReaders(reply.error?.message ?? ""));
  };

  // The first source is the page's doing, and is not asked about.
  let first: Source | undefined;
  let asked: Source | undefined;
  let timer = 0;
  state.on("input", () => {
    first ??= state.source;
    if (asked === state.source) return;
    clearTimeout(timer);
    clear();
  });
  state.on("outdated", clear);
  state.on("outcome", () => {
    const { source, evaluation } = state;
    if (!bundle.service || evaluation?.source !== source || [first, asked].includes(source)) return;
    // A runaway would only run away again.
    if (["timeout", "invalid_input", "unavailable"].includes(evaluation.outcome.status ?? ""))
      return;
    asked = source;
    if (source.code === undefined || bundle.service.edits) {
      timer = setTimeout(ask, SETTLE_MILLISECONDS, source);
    } else say(undefined, "This site does not compare edited code with the Python reference.");
  });
}

function wording({ agrees, rounding, differences }: Verdict): Child[] {
  const opening = "On this input, the Python reference";
  if (agrees) return [`${opening} ${rounding ? "agrees, within rounding." : "agrees."}`];
  const listed = differences
    .slice(0, MOST_DIFFERENCES)
    .map((each) => h("p", {}, h("code", {}, each.path), ` ${described(each)}`));
  const more = differences.length > MOST_DIFFERENCES ? [h("p", {}, "More values differ.")] : [];
  return [`${opening} differs:`, ...listed, ...more];
}

// Numbers get all their digits only if six would make them look the same.
function described({ message, javascript, python }: Difference): string {
  const areNumbers = toNumber(javascript) !== undefined && toNumber(python) !== undefined;
  if (!areNumbers) return forReaders(message);
  const rounded = (value: unknown) => toNumber(value)?.toPrecision(6);
  const full = rounded(javascript) === rounded(python);
  return `The snippet gives ${format(javascript, full)}, the reference gives ${format(python, full)}.`;
}
