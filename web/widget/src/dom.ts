// Builds elements. Text goes in as text, so nothing here can turn it into markup.

export type Child = Node | string;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    // Before version 119, Firefox has these only as attributes.
    if (/^(role$|aria)/.test(key))
      element.setAttribute(key.replace("aria", "aria-").toLowerCase(), value);
    else Reflect.set(element, key, value);
  }
  element.append(...children);
  return element;
}

// Writing the same text again would cost a layout, and have a screen reader say it again.
export function setText(element: Element, text: string) {
  if (element.textContent !== text) element.textContent = text;
}

export const button = (text: string, onclick: () => void) =>
  h("button", { type: "button", onclick }, text);

export const row = (...children: Child[]) => h("div", { className: "row" }, ...children);

export const options = (labels: string[]) => labels.map((label) => h("option", {}, label));

export const panelOf = (root: ParentNode, name: string) =>
  find<HTMLDetailsElement>(root, `[data-panel=${name}]`);

export const openPanel = (root: ParentNode, name: string) =>
  Object.assign(panelOf(root, name), { open: true });

export function whenOpened(root: ParentNode, name: string, load: (panel: HTMLElement) => void) {
  const panel = panelOf(root, name);
  panel.addEventListener("toggle", () => load(panel), { once: true });
}

export const find = <Found = HTMLElement>(root: ParentNode, selector: string) =>
  root.querySelector(selector) as Found;

export const all = <Found extends Element = HTMLElement>(root: ParentNode, selector: string) => [
  ...root.querySelectorAll<Found>(selector),
];
