// Pointing at a symbol or a value in the formula says what it is, and lights its control or result.
import { all, find, h } from "../dom";
import { resolve } from "../domain/paths";
import type { State } from "../state";

interface Meaning {
  // The part of the formula that has it.
  tokens: Element[];
  words?: Element;
  steps: string[];
}

const tokensOf = (maths: Element) =>
  all(maths, "mi, mn, mo, mtext").filter((token) => /[^\s\p{Cf}]/u.test(token.textContent));

// A hat or a bar comes after its letter, and makes it another symbol.
const accentOf = (token: Element) =>
  token.closest("mover")?.lastElementChild?.textContent?.trim() ?? "";
const spelling = (token: Element) =>
  token.hasAttribute("data-val") ? undefined : token.textContent + accentOf(token);

// Longer symbols come first, and the glossary's words before a caption's.
function declaredSymbols(root: HTMLElement): Meaning[] {
  const described = (entry: HTMLElement, symbol: string, words: string) => {
    const maths = find(entry, symbol);
    const steps = (entry.dataset.step ?? "").split("\n");
    return maths ? [{ tokens: tokensOf(maths), words: find(entry, words), steps }] : [];
  };
  return [
    ...all(root, ".glossary > div").flatMap((entry) => described(entry, "dt math", "dd")),
    ...all(root, ".field").flatMap((entry) => described(entry, ".caption math", ".caption")),
    ...all(root, ".results > div").flatMap((entry) => described(entry, "dt math", "dt")),
  ].sort((a, b) => b.tokens.length - a.tokens.length);
}

function meaningOf(state: State, formula: Element, token: HTMLElement): Meaning | undefined {
  if (token.dataset.val) {
    const { source, steps } = resolve(state.bundle, token.dataset.val);
    const step = `${source}.${steps[0]}`;
    const owner = all(state.root, ".bench [data-step]").find((each) => each.dataset.step === step);
    return { tokens: [token], words: owner?.children[0], steps: [step] };
  }
  const tokens = tokensOf(formula);
  const at = tokens.indexOf(token);
  const matches = declaredSymbols(state.root).flatMap((symbol) =>
    symbol.tokens.flatMap((_, offset) => {
      const run = at < offset ? [] : tokens.slice(at - offset, at - offset + symbol.tokens.length);
      const same = symbol.tokens.every((each, i) => run[i] && spelling(each) === spelling(run[i]));
      return same ? [{ ...symbol, tokens: run }] : [];
    }),
  );
  const longest = matches.filter((match) => match.tokens.length === matches[0].tokens.length);
  return longest[0] && { ...longest[0], steps: longest.flatMap(({ steps }) => steps) };
}

export function meaningsPanel(state: State) {
  const { root } = state;
  const tip = h("div", { className: "tip meaning", role: "tooltip" });
  const clear = () => {
    tip.remove();
    for (const each of all(root, ".lit")) each.classList.remove("lit");
  };
  for (const formula of all(root, ".formula, .worked")) {
    formula.onpointerover = ({ target }) => {
      clear();
      const meaning = meaningOf(state, formula, target as HTMLElement);
      if (!meaning?.words) return;
      const owners = all(root, ".bench [data-step]").filter(({ dataset }) =>
        meaning.steps.includes(dataset.step ?? ""),
      );
      for (const each of [...meaning.tokens, ...owners]) each.classList.add("lit");
      tip.replaceChildren(...meaning.words.cloneNode(true).childNodes);
      root.append(tip);
      const [box, whole] = [meaning.tokens[0], root].map((each) => each.getBoundingClientRect());
      const left = Math.min(box.left - whole.left, whole.width - tip.offsetWidth - 8);
      tip.style.left = `${Math.max(left, 0)}px`;
      tip.style.top = `${formula.getBoundingClientRect().bottom - whole.top}px`;
    };
    // A finger leaves as soon as it lifts, so its tip stays until the next touch.
    formula.onpointerleave = ({ pointerType }) => pointerType === "touch" || clear();
  }
  root.addEventListener("pointerdown", ({ target }) => {
    if (!(target as Element).closest(".formula, .worked")) clear();
  });
  root.addEventListener("keydown", ({ key }) => key === "Escape" && clear());
}
