// Gives each input its control, and says beside it what is wrong.
import { controlFor } from "../controls/compose";
import type { Form } from "../controls/control";
import { updateGrid } from "../controls/grid";
import { all, h, setText } from "../dom";
import { type Field, inputsNamed, type Value, withoutNull } from "../domain/domain";
import { axisChanges } from "../domain/edits";
import type { Fault } from "../domain/validate";
import { heading } from "../headings";
import type { State } from "../state";
import { text } from "../view";

export function inputsPanel(state: State) {
  all(state.root, ".field").forEach((element, index) => {
    const holder = h("div", { className: "control" });
    const message = h("small", { className: "error", id: `fault-${index}`, role: "alert" });
    element.children[0].after(holder, message);
    bind(state, state.bundle.inputs.fields[index], holder);
    state.on("input", () => showFault(holder, message, state.faults[index]));
  });
}

function bind(state: State, field: Field, holder: HTMLElement) {
  const { name, domain, label = name } = field;
  const named = inputsNamed(domain);
  // What the control shows. It is made again when its value or its bounds change from outside.
  let shown: Value[] = [];
  const draw = () => {
    shown = [name, ...named].map((each) => state.input[each]);
    const set = (value: Value) => {
      shown[0] = value;
      state.change({ [name]: value });
    };
    const binding = {
      domain,
      value: state.input[name],
      label,
      place: [],
      inCell: false,
      set,
      form,
    };
    keepingFocus(holder, () => holder.replaceChildren(...controlFor(binding)));
  };
  const form: Form = {
    get inputs() {
      return state.input;
    },
    valueAt: (place) => place.reduce((value, step) => (value as never)[step], state.input[name]),
    control: controlFor,
    editAxis: (axis, edit) =>
      state.change(axisChanges(state.bundle.inputs, state.input, axis, edit)),
    redraw: () => {
      draw();
      state.emit("input");
    },
    heading: (part) => heading(state.root, part),
  };
  state.on("replace", draw);
  state.on("input", () => {
    const moved = [name, ...named].filter((each, at) => !Object.is(state.input[each], shown[at]));
    if (!moved.length) return;
    const isAlone = moved.length === 1 && moved[0] === name && !holder.matches(":focus-within");
    if (isAlone && updateGrid(holder, state.input[name])) shown[0] = state.input[name];
    else draw();
  });
  if ((withoutNull(domain) as { display?: string }).display) {
    const formatted = h("span", { className: "value" });
    holder.before(formatted);
    state.on("input", () => formatted.replaceChildren(text(domain, state.input[name], false)));
  }
}

// The focus returns to the element of the same name, or else to the nearest one.
function keepingFocus(holder: HTMLElement, replace: () => void) {
  const focusable = () => all(holder, ":is(input, select, button):enabled");
  const identity = (each: HTMLElement) =>
    `${each.getAttribute("type")} ${each.getAttribute("aria-label") ?? each.textContent}`;
  const before = focusable();
  const at = before.findIndex((each) => each.matches(":focus"));
  replace();
  if (at < 0) return;
  const after = focusable();
  const same = after.find((each) => identity(each) === identity(before[at]));
  (same ?? after[Math.min(at, after.length - 1)])?.focus();
}

function showFault(holder: HTMLElement, message: HTMLElement, fault: Fault | undefined) {
  setText(message, fault?.message ?? "");
  for (const box of all(holder, "input:not([type]), [type=date], select")) {
    const place: unknown[] = JSON.parse(box.dataset.place ?? "[]");
    const atFault = fault?.place.every((step, at) => at >= place.length || step === place[at]);
    box.setAttribute("aria-invalid", String(Boolean(atFault)));
    box.setAttribute("aria-describedby", message.id);
  }
}
