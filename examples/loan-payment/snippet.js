const r = input.rate / 100 / 12;
const months = 12 * input.years;

// What k payments of 1 are worth today. expm1 and log1p keep a small rate's digits.
const worth = (k) => (r === 0 ? k : -Math.expm1(-k * Math.log1p(r)) / r);

const payment = input.principal / worth(months);

// What is owed is the worth of the payments still to come.
const owed = Array.from({ length: months }, (_, paid) => payment * worth(months - paid));

return {
  payment,
  interest: r * owed.reduce((a, b) => a + b),
  balances: owed.filter((_, paid) => paid % 12 === 0),
};
