// Radio buttons for a few short choices, and a menu for the rest.
import { h, options } from "../dom";
import type { Control } from "./control";

export const menu: Control = ({ choices = [], choice_labels }, value, label, set) => {
  const select = h(
    "select",
    { ariaLabel: label },
    ...options(choice_labels ?? choices.map(String)),
  );
  select.selectedIndex = choices.indexOf(value);
  select.onchange = () => set(choices[select.selectedIndex]);
  return [select];
};

export const choiceControl: Control = (spec, value, label, set) => {
  const { choices = [], choice_labels: labels = choices.map(String), name } = spec;
  if (choices.length > 4 || labels.join("").length > 36) return menu(spec, value, label, set);
  const radios = choices.map((choice, index) => {
    const radio = h("input", { type: "radio", name, checked: choice === value });
    radio.onchange = () => set(choice);
    return h("label", {}, radio, labels[index]);
  });
  return [h("div", { className: "row", role: "radiogroup", ariaLabel: label }, ...radios)];
};
