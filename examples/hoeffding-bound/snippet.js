const { n, p, epsilon } = input;

// The chance of each number of heads. Logarithms keep the early terms from vanishing.
const logChances = [n * Math.log(1 - p / 100)];
for (let k = 0; k < n; k++) {
  logChances.push(logChances[k] + Math.log(((n - k) * p) / ((k + 1) * (100 - p))));
}
const chances = logChances.map(Math.exp);

// |k/n − p| ≥ ε, multiplied out so that it compares whole numbers.
const exactAt = (percent) =>
  chances
    .filter((_, k) => Math.abs(100 * k - p * n) >= percent * n)
    .reduce((a, b) => a + b, 0);
const boundAt = (percent) => 2 * Math.exp(-2 * n * (percent / 100) ** 2);

const distances = Array.from({ length: 25 }, (_, i) => i + 1);

return {
  exact: exactAt(epsilon),
  bound: boundAt(epsilon),
  exactCurve: distances.map(exactAt),
  boundCurve: distances.map(boundAt),
};
