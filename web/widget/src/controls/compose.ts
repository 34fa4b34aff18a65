// The control for any domain: a scalar's own, or one put together from its parts' controls.
import { h, row } from "../dom";
import {
  type Domain,
  type NullableDomain,
  type RecordDomain,
  type Values,
  withoutNull,
} from "../domain/domain";
import { blank } from "../domain/edits";
import { isRecord } from "../format";
import { kindOf } from "../kinds/scalars";
import { textBox } from "../kinds/text";
import type { Binding, Control } from "./control";
import { gridControl } from "./grid";
import { sheetOf } from "./sheet";

export function controlFor(binding: Binding): HTMLElement[] {
  const { domain, value, inCell } = binding;
  if (domain.kind === "nullable") return nullableControl({ ...binding, domain });
  if (domain.kind === "record") {
    return isRecord(value) && !inCell
      ? recordControl({ ...binding, domain })
      : jsonControl(binding);
  }
  if (domain.kind === "list") {
    const fitsAGrid = !inCell && sheetOf(domain, value);
    return fitsAGrid ? gridControl({ ...binding, domain }) : jsonControl(binding);
  }
  const elements = kindOf(domain).control({ ...binding, domain });
  for (const element of elements) element.dataset.place = JSON.stringify(binding.place);
  return elements;
}

const recordControl: Control<RecordDomain> = (binding) => {
  let record = binding.value as Values;
  return binding.domain.fields.map((field) => {
    const elements = controlFor({
      ...binding,
      domain: field.domain,
      value: record[field.name],
      label: `${binding.label}, ${field.label ?? field.name}`,
      place: [...binding.place, field.name],
      set: (value) => {
        record = { ...record, [field.name]: value };
        binding.set(record);
      },
    });
    const help = field.help ? [h("small", { className: "quiet" }, field.help)] : [];
    return h("div", { className: "part" }, binding.form.heading(field), row(...elements), ...help);
  });
};

const nullableControl: Control<NullableDomain> = (binding) => {
  const domain = withoutNull(binding.domain);
  const isScalar = domain.kind !== "list" && domain.kind !== "record";
  if (binding.inCell && isScalar && kindOf(domain).canBeEmpty) {
    return controlFor({ ...binding, domain, emptyIsNull: true });
  }
  // Kept while the value is null, so that unticking brings it back.
  let kept = binding.value ?? blank(domain, binding.form.inputs);
  const set: Binding["set"] = (value) => {
    kept = value;
    binding.set(value);
  };
  const inner = h(
    "fieldset",
    { className: "row" },
    ...controlFor({ ...binding, domain, value: kept, set }),
  );
  const none = h("input", { type: "checkbox", ariaLabel: `${binding.label}: none` });
  none.checked = inner.disabled = binding.value === null;
  none.onchange = () => {
    inner.disabled = none.checked;
    binding.set(none.checked ? null : kept);
  };
  return [inner, h("label", {}, none, "None")];
};

// For a value too deep, too long or too misshapen for a grid.
const jsonControl: Control<Domain> = (binding) =>
  textBox({
    ...binding,
    value: JSON.stringify(binding.value) ?? "",
    label: `${binding.label}, as JSON`,
    set: (text) => binding.set(parsedOrAsIs(text as string)),
  });

function parsedOrAsIs(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
