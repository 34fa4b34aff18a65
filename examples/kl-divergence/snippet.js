import { sum } from "../lib/stats.js";

const { p, q } = input;

// Left to itself, 0 × log 0 would be NaN.
const term = (a, b) => (a === 0 ? 0 : a * Math.log(a / b));
const divergence = (from, to) => sum(from.map((chance, i) => term(chance, to[i])));

return {
  forward: divergence(p, q),
  backward: divergence(q, p),
  variation: sum(p.map((chance, i) => Math.abs(chance - q[i]))) / 2,
};
