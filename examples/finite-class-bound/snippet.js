const { rules, n, delta } = input;

const marginFor = (count) => Math.sqrt(Math.log((2 * count) / delta) / (2 * n));
const margin = marginFor(rules);

// A guesser's errors are n tosses of a fair coin.
let logChance = -n * Math.LN2;
let oneMisses = 0;
for (let errors = 0; errors <= n; errors++) {
  if (Math.abs(errors / n - 0.5) > margin) oneMisses += Math.exp(logChance);
  logChance += Math.log((n - errors) / (errors + 1));
}

// 1 − (1 − q)ᴹ, which keeps its digits when q is tiny.
const failure = -Math.expm1(rules * Math.log1p(-oneMisses));

const counts = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000];

return { margin, failure, curve: counts.map((count) => ({ rules: count, margin: marginFor(count) })) };
