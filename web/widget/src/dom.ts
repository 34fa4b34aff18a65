// Builds elements. Text goes in as text, so nothing here can turn it into markup.

export type Child = Node | string;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (text: string, onclick: () => void) =>
  h("button", { type: "button", onclick }, text);

export const row = (...children: Child[]) => h("div", { className: "row" }, ...children);

export const options = (labels: string[]) => labels.map((label) => h("option", {}, label));

export const whenOpened = (root: ParentNode, panel: string, load: () => void) =>
  find(root, `[data-panel=${panel}]`).addEventListener("toggle", load, { once: true });

export const find = <Found = HTMLElement>(root: ParentNode, selector: string) =>
  root.querySelector(selector) as Found;

export const all = <Found extends Element = HTMLElement>(root: ParentNode, selector: string) => [
  ...root.querySelectorAll<Found>(selector),
];
