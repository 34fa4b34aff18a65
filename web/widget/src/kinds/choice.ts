// Radio buttons for a few short choices, and a menu for the rest.
import type { Control } from "../controls/control";
import { h, options } from "../dom";
import type { ChoiceDomain } from "../domain/domain";
import type { Kind } from "./kind";
import { number } from "./number";

const isNumeric = ({ choices }: ChoiceDomain) => typeof choices[0] === "number";

// How a decimal, or a number with a `display`, is written.
const written = ({ among }: ChoiceDomain, value: unknown, allDigits: boolean) =>
  "log" in among ? number.text?.(among, value, allDigits) : undefined;

const labelsOf = (domain: ChoiceDomain) =>
  domain.labels ?? domain.choices.map((each) => written(domain, each, false) ?? String(each));

const menu: Control<ChoiceDomain> = ({ domain, value, label, set }) => {
  const select = h("select", { ariaLabel: label }, ...options(labelsOf(domain)));
  select.selectedIndex = domain.choices.indexOf(value);
  select.onchange = () => set(domain.choices[select.selectedIndex]);
  return [select];
};

let groups = 0;

const radios: Control<ChoiceDomain> = ({ domain, value, label, set }) => {
  const name = `choice-${groups++}`;
  const buttons = labelsOf(domain).map((text, index) => {
    const radio = h("input", { type: "radio", name, checked: domain.choices[index] === value });
    radio.onchange = () => set(domain.choices[index]);
    return h("label", {}, radio, text);
  });
  return [h("div", { className: "row", role: "radiogroup", ariaLabel: label }, ...buttons)];
};

export const choice: Kind<ChoiceDomain> = {
  control: (binding) => {
    const labels = labelsOf(binding.domain);
    const few = labels.length <= 4 && labels.join("").length <= 36;
    return few && !binding.inCell ? radios(binding) : menu(binding);
  },
  fits: ({ choices }, value) => choices.some((each) => each === value),
  blank: ({ choices }) => choices[0],
  parse: (domain, text) => {
    const { choices } = domain;
    const labelled = choices[labelsOf(domain).indexOf(text)];
    const same = (each: unknown) =>
      isNumeric(domain)
        ? each === +text.replace(",", ".")
        : `${each}`.toLowerCase() === text.toLowerCase();
    return choices.find((each) => each === text) ?? labelled ?? choices.find(same) ?? text;
  },
  next: ({ choices }, value) => choices[(choices.indexOf(value) + 1) % choices.length],
  text: (domain, value, allDigits) =>
    domain.labels?.[(domain.choices as unknown[]).indexOf(value)] ??
    written(domain, value, allDigits),
};
