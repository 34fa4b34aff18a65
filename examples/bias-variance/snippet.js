import { spaced } from "../lib/stats.js";

const { shrink, n, p } = input;
const unshrunk = (p * (1 - p)) / n;

function errorsAt(c) {
  const squaredBias = ((c - 1) * p) ** 2;
  const variance = c ** 2 * unshrunk;
  return { squaredBias, variance, error: squaredBias + variance };
}

return {
  ...errorsAt(shrink),
  unshrunk,
  curve: spaced(0, 1.5, 31).map((c) => ({ shrink: c, ...errorsAt(c) })),
};
