// A button that steps an input through its range.
import { all, find, h } from "../dom";
import { type Field, limits, type NumberDomain, withoutNull } from "../domain/domain";
import { number } from "../kinds/number";
import { track } from "../kinds/slider";
import type { State } from "../state";

// A whole range takes about this long, unless its steps are so few that each would linger.
const WHOLE_MILLISECONDS = 7000;
const LONGEST_STEP_MILLISECONDS = 600;
const MOST_STEPS = 200;

function playButton(state: State, { name, label = name, domain: declared }: Field) {
  const domain = withoutNull(declared) as NumberDomain;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const button = h("button", { type: "button", className: "play" });
  let timer: number | undefined;
  let reached: unknown;

  const relabel = () => {
    const verb = timer !== undefined ? "Pause" : calm.matches ? "Step" : "Play";
    button.textContent = verb;
    button.setAttribute("aria-label", `${verb} ${label}`);
  };
  const stop = () => {
    clearInterval(timer);
    timer = undefined;
    relabel();
  };
  const course = () => {
    const [low = 0, high = 0] = limits(domain, state.input);
    const { min, max, step, position, value } = track(domain, low, high > low ? high : low + 1);
    const stride = step * Math.ceil((max - min) / step / MOST_STEPS);
    const now = state.input[name];
    const isOver = typeof now !== "number" || now >= high;
    const next = isOver ? low : value(+(position(now) + stride).toPrecision(12));
    return { next: number.clamp?.(domain, next, state.input), high, steps: (max - min) / stride };
  };
  const advance = () => {
    const { next, high } = course();
    reached = next;
    state.change({ [name]: next as number });
    if (Number(next) >= high || !state.valid || !button.isConnected) stop();
  };
  button.onclick = () => {
    if (timer !== undefined) return stop();
    if (!calm.matches) {
      const pace = Math.min(WHOLE_MILLISECONDS / course().steps, LONGEST_STEP_MILLISECONDS);
      // A slow example is waited for, so that every step is seen.
      timer = setInterval(() => state.evaluation?.source === state.source && advance(), pace);
    }
    advance();
    relabel();
  };
  // The reader has taken the control.
  state.on("input", () => state.input[name] === reached || stop());
  relabel();
  return button;
}

export function playButtons(state: State) {
  all(state.root, ".field").forEach((element, index) => {
    const field = state.bundle.inputs.fields[index];
    if (field.play) find(element, ".caption").after(playButton(state, field));
  });
}
