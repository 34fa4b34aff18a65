import { spaced } from "../lib/stats.js";

const { a, other, b } = input;

// a² − g², factored so that two close risks do not cancel.
const gapTo = (g) => (a - g) * (a + g);

return {
  risk: a ** 2,
  excess: Math.max(gapTo(a), gapTo(other)),
  regret: gapTo(b),
  rivals: [other ** 2, b ** 2],
  curve: spaced(-5, 5, 41).map((rule) => ({ rule, risk: rule ** 2 })),
};
