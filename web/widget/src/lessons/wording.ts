// The numbers in an exercise. typesetter.py runs this too, for those that come with the page.
import type { NumberDomain } from "../domain/domain";
import { type Declared, read, resolve, type Sources } from "../domain/paths";
import { format } from "../format";
import { textAt } from "../slots";
import { text } from "../view";
import { isRight, precisionOf, readings, type Task } from "./judging";

// As `textAt`, unless a `display` would round a given number, or make the answer a wrong one.
export function exerciseTextAt(declared: Declared, sources: Sources, written: string, task: Task) {
  const path = resolve(declared, written);
  const value = read(path, sources);
  const usual = textAt(declared, sources, written);
  const inFull = () => textAt(declared, sources, written, true);
  if (written === task.ask && typeof value === "number") {
    const precision = precisionOf(task, path.element as NumberDomain | undefined);
    const wouldPass = (shown = "") =>
      readings(shown).some((each) => isRight(each, value, precision, 0));
    return [usual, format(value)].find(wouldPass) ?? inFull();
  }
  const isExact = (item: unknown) =>
    typeof item !== "number" ||
    readings(text(path.element, item, false)).some(
      (each) => Math.abs(each - item) <= 1e-12 * Math.abs(item),
    );
  return path.source !== "input" || [value].flat(4).every(isExact) ? usual : inFull();
}
