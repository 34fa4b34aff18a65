import type { Domain, ListDomain, Place, Value, Values } from "../domain/domain";

// One value as a control sees it.
export interface Binding<Of = Domain> {
  domain: Of;
  value: Value;
  label: string;
  // Its place within its input, and whether that is a cell of a grid, where room is short.
  place: Place;
  inCell: boolean;
  // In a cell that may be null, an emptied box means null.
  emptyIsNull?: boolean;
  // The reader changed the value in the control, which already shows it.
  set(value: Value): void;
  form: Form;
}

// What a control may ask of the inputs as a whole.
export interface Form {
  readonly inputs: Values;
  // What the input now holds at this place.
  valueAt(place: Place): Value;
  // The control for a part of a list or a record.
  control(binding: Binding): HTMLElement[];
  // Changes every list on an axis alike, and makes the controls again.
  editAxis(axis: string, edit: (items: Value[], list: ListDomain) => Value[]): void;
  redraw(): void;
  // A heading, with its symbol typeset.
  heading(field: { name: string; label?: string; symbol?: string; unit?: string }): Node;
}

export type Control<Of = Domain> = (binding: Binding<Of>) => HTMLElement[];
