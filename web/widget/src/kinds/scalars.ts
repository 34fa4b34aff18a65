// The table from a kind of scalar to its rules, its control and its view.
import type { ScalarDomain } from "../domain/domain";
import { boolean } from "./boolean";
import { choice } from "./choice";
import { complex } from "./complex";
import { date } from "./date";
import type { Kind } from "./kind";
import { number } from "./number";
import { text } from "./text";

const KINDS = {
  number,
  integer: number,
  decimal: number,
  complex,
  date,
  boolean,
  string: text,
  choice,
};

export const kindOf = (domain: ScalarDomain) => KINDS[domain.kind] as Kind<ScalarDomain>;
