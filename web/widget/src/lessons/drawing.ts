// Fresh inputs for an exercise, round enough to work with by hand.
import {
  type Domain,
  type ListDomain,
  limits,
  type NumberDomain,
  type RecordDomain,
  type Value,
  type Values,
  withoutNull,
} from "../domain/domain";
import { fitted, withChanges } from "../domain/edits";

const STEPS_IN_RANGE = 20;
// A range that is this many times the author's own number would give numbers unlike it.
const WIDE = 10;

const pick = <Item>(items: Item[]) => items[Math.floor(Math.random() * items.length)];
const cleaned = (value: number) => +value.toPrecision(12);

// The least of 1, 2, 5, 10, 20… that is at least this.
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((each) => each * power).find((step) => step >= least * 0.999) ?? power;
}

function drawNumber(domain: NumberDomain, like: number, inputs: Values): number {
  const [min = -Infinity, max = Infinity] = limits(domain, inputs);
  const size = Math.abs(like) || 1;
  const isWide = max - min > Math.max(WIDE * size, domain.places === 0 ? WIDE : 0) || domain.log;
  const reach = Math.max(size, domain.places === 0 ? 3 : 0);
  const [low, high] = isWide
    ? [Math.max(min, like - reach), Math.min(max, like + reach)]
    : [min, max];
  const finest = domain.step ?? (domain.places === undefined ? 0 : 10 ** -domain.places);
  const wanted = roundStep((high - low) / STEPS_IN_RANGE);
  const step = finest ? finest * Math.max(1, Math.round(wanted / finest)) : wanted;
  const first = Math.ceil(cleaned(low / step));
  const count = Math.floor(cleaned(high / step)) - first + 1;
  if (!(count > 0)) return like;
  const grid = Array.from({ length: count }, (_, index) => cleaned((first + index) * step));
  // The ends of a range tend to make a question trivial.
  return pick(count > 5 ? grid.slice(1, -1) : grid);
}

// The total, shared out in twentieths, or in ones if the items are whole.
function drawShares(list: ListDomain, total: number, length: number): number[] {
  const isWhole = (list.item as NumberDomain).places === 0;
  const parts = isWhole ? total : Math.max(STEPS_IN_RANGE, roundStep(2 * length));
  const cuts = Array.from({ length: length - 1 }, () => Math.round(Math.random() * parts));
  const ends = [0, ...cuts.sort((a, b) => a - b), parts];
  return ends.slice(1).map((end, index) => cleaned(((end - ends[index]) * total) / (parts || 1)));
}

function draw(declared: Domain, like: Value, inputs: Values): Value {
  const domain = withoutNull(declared);
  if (like === null) return like;
  switch (domain.kind) {
    case "number":
    case "integer":
    case "decimal":
      return drawNumber(domain, like as number, inputs);
    case "boolean":
      return pick([false, true]);
    case "choice":
      return pick(domain.choices);
    case "record":
      return Object.fromEntries(
        domain.fields.map(({ name, domain }) => [
          name,
          draw(domain, (like as Values)[name], inputs),
        ]),
      );
    case "list": {
      const items = like as Value[];
      if (domain.sum) return drawShares(domain, domain.sum.total, items.length);
      return items.map((item) => draw(domain.item, item, inputs));
    }
    default:
      return like;
  }
}

// They keep to bounds and lengths, but may still break another rule. Validate them.
export function drawInputs(domain: RecordDomain, start: Values, vary: string[]): Values {
  let inputs = start;
  for (const { name, domain: own } of domain.fields.filter(({ name }) => vary.includes(name))) {
    const value = fitted(own, draw(own, inputs[name], inputs), inputs);
    inputs = withChanges(domain, inputs, { [name]: value });
  }
  return inputs;
}
