// How a slider's positions stand for the values of a range.
import type { NumberDomain } from "../domain/domain";

const STEPS_IN_A_DECADE = 50;

export interface Track {
  min: number;
  max: number;
  step: number;
  position(value: number): number;
  value(position: number): number;
}

const tidied = (value: number) => +value.toPrecision(15);

export function track(domain: NumberDomain, low: number, high: number): Track {
  if (domain.log) {
    const position = (value: number) => Math.log10(value) * STEPS_IN_A_DECADE;
    const [min, max] = [Math.floor(position(low) + 1e-9), Math.ceil(position(high) - 1e-9)];
    const value = (at: number) =>
      at <= min ? low : at >= max ? high : +(10 ** (at / STEPS_IN_A_DECADE)).toPrecision(3);
    return { min, max, step: 1, position, value };
  }
  const round = +`1e${Math.floor(Math.log10(high - low)) - 2}`;
  const finest = domain.kind === "decimal" ? +`1e-${domain.places}` : 0;
  const step = domain.step ?? (domain.kind === "integer" ? 1 : Math.max(round, finest));
  // It counts from a round number, or from the author's min. An end that no step meets is clamped.
  const min = domain.step ? low : tidied(Math.floor(low / step + 1e-9) * step);
  const max = tidied(min + Math.ceil((high - min) / step - 1e-9) * step);
  return { min, max, step, position: (value) => value, value: (at) => at };
}
