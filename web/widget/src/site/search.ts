// The gallery's search box and tags. They are kept in the address, so Back and links restore them.
import { all, find } from "../dom";

const GREEK = "αβγδεζηθικλμνξοπρςστυφχψω";
const GREEK_NAMES = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi
  omicron pi rho sigma sigma tau upsilon phi chi psi omega`.split(/\s+/);

// One form for "Adélie" and "adelie", "optimisation" and "optimization", "λ" and "\lambda".
const folded = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[α-ω]/g, (letter) => ` ${GREEK_NAMES[GREEK.indexOf(letter)]} `)
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .replace(/(?<=\p{L}[iy])z/gu, "s")
    .replace(/(?<=\p{L}{2})our/gu, "or")
    .replace(/tre(?=s?\b)/g, "ter")
    .replaceAll("ll", "l");

export function enableSearch() {
  const search = find(document, "search");
  const box = find<HTMLInputElement>(search, "input");
  const buttons = all<HTMLButtonElement>(search, "button");
  const [cards, lessons] = [all(document, ".cards > li"), all(document, ".lessons li")];
  const texts = new Map(
    [...cards, ...lessons].map((item) => [
      item,
      folded(`${item.dataset.words} ${item.textContent}`),
    ]),
  );
  let tag = "";

  const filter = () => {
    const words = folded(box.value).split(" ");
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.value === tag));
    for (const [item, text] of texts) {
      const tagged = !tag || all(item, ".tags span").some((span) => span.textContent === tag);
      item.hidden = !(tagged && words.every((word) => text.includes(word)));
    }
    const shown = (items: HTMLElement[]) => items.filter((item) => !item.hidden).length;
    for (const list of all(document, ".lessons")) list.hidden = !shown(lessons);
    find(document, "#found").textContent =
      shown(cards) < cards.length ? `${shown(cards)} of ${cards.length} examples match.` : "";
  };
  const record = () => {
    filter();
    const address = new URL(location.href);
    for (const [name, value] of Object.entries({ q: box.value, tag })) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    history.replaceState(null, "", address);
  };
  const restore = () => {
    const given = new URLSearchParams(location.search);
    box.value = given.get("q") ?? "";
    tag = buttons.find(({ value }) => value === given.get("tag"))?.value ?? "";
    filter();
  };

  box.oninput = record;
  for (const button of buttons) {
    button.onclick = () => {
      tag = button.value === tag ? "" : button.value;
      record();
    };
  }
  restore();
  search.hidden = false;
}
