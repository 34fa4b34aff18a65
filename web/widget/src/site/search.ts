// The gallery's search box and tags.
import { all, find } from "../dom";

// So that "adelie" finds "Adélie".
const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const isPressed = (button: Element) => button.getAttribute("aria-pressed") === "true";

export function enableSearch() {
  const search = find(document, "search");
  const box = find<HTMLInputElement>(search, "input");
  const tags = all<HTMLButtonElement>(search, "button");
  const cards = all(document, ".cards > li");
  const filter = () => {
    const words = folded(box.value).split(/\s+/);
    const tag = tags.find((button) => isPressed(button))?.value;
    for (const card of cards) {
      const text = folded(`${card.dataset.id} ${card.textContent}`);
      const tagged = !tag || all(card, ".tags span").some((span) => span.textContent === tag);
      card.hidden = !(tagged && words.every((word) => text.includes(word)));
    }
    const count = cards.filter((card) => !card.hidden).length;
    find(document, "#found").textContent =
      count < cards.length ? `${count} of ${cards.length} examples match.` : "";
  };
  box.oninput = filter;
  for (const button of tags) {
    button.onclick = () => {
      const pressed = !isPressed(button);
      for (const other of tags)
        other.setAttribute("aria-pressed", String(pressed && other === button));
      filter();
    };
  }
  search.hidden = false;
}
