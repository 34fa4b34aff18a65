// Gives each input its control, and says beside it what is wrong.
import { choiceControl } from "../controls/choice";
import { gridControl } from "../controls/grid";
import { numberControl } from "../controls/number";
import { switchControl } from "../controls/switch";
import { textControl } from "../controls/text";
import { all, h } from "../dom";
import type { State } from "../state";
import type { Input } from "../types";

function control(state: State, spec: Input): HTMLElement[] {
  const label = spec.label ?? spec.name;
  if (spec.depth) return gridControl(state, spec, label);
  const plain =
    { boolean: switchControl, string: textControl }[spec.type as string] ?? numberControl;
  return (spec.choices ? choiceControl : plain)(spec, state.input[spec.name], label, (value) => {
    state.input[spec.name] = value;
    state.update();
  });
}

export function inputsPanel(state: State) {
  all(state.root, ".field").forEach((field, index) => {
    const holder = h("div", { className: "control" });
    const message = h("small", { className: "error", id: `fault-${index}`, role: "alert" });
    field.children[0].after(holder, message);
    state.on("replace", () => {
      // A button that rebuilds its own grid keeps the focus.
      const pressed = all(holder, "button").findIndex((button) => button.matches(":focus"));
      holder.replaceChildren(...control(state, state.bundle.inputs[index]));
      const buttons = all<HTMLButtonElement>(holder, "button");
      buttons[buttons[pressed]?.disabled ? pressed ^ 1 : pressed]?.focus();
    });
    state.on("input", () => {
      const fault = state.faults[index];
      if (message.textContent !== fault) message.textContent = fault;
      for (const box of all(holder, "input:not([type])")) {
        box.ariaInvalid = String(!!fault);
        box.setAttribute("aria-describedby", message.id);
      }
    });
  });
}
