// An outcome's error, as readers see it.
import { all, type Child } from "../dom";
import { forReaders } from "../messages";
import type { Outcome } from "../types";

export function errorContent(root: HTMLElement, { error, undecided }: Outcome): Child[] {
  if (!error) return [];
  const message = forReaders(error.message);
  // A requirement is said in the author's words, with their maths typeset.
  const requirement = all(root, ".requires > div")
    .find((each) => error.fields?.[each.dataset.key ?? ""])
    ?.cloneNode(true);
  if (!requirement)
    return [
      error.line
        ? `${error.file ? `${error.file}, line` : "Line"} ${error.line}: ${message}`
        : message,
    ];
  if (!undecided) return [requirement];
  const why = message.replace(/^requires\[\d+\] cannot be decided\. /, "");
  return ["The example could not test this condition:", requirement, why];
}
