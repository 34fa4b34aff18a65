import { spaced } from "../lib/stats.js";

// log(1 + exp(−s)), arranged so that exp cannot overflow and a tiny loss is not rounded to 0.
const logistic = (s) => Math.max(-s, 0) + Math.log1p(Math.exp(-Math.abs(s)));
const zeroOne = (s) => (s > 0 ? 0 : 1);

const risk = (loss, [u, v]) => (loss(u) + loss(v)) / 2;

return {
  termsA: input.scoresA.map(logistic),
  termsB: input.scoresB.map(logistic),
  logisticA: risk(logistic, input.scoresA),
  logisticB: risk(logistic, input.scoresB),
  errorA: risk(zeroOne, input.scoresA),
  errorB: risk(zeroOne, input.scoresB),
  curve: spaced(-2, 2, 41).map((s) => ({ x: s, y: logistic(s) })),
};
