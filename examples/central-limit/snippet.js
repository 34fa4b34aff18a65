import { mean, spaced } from "../lib/stats.js";

// Each turns a uniform draw into its own, by the inverse of its distribution function.
const { draw, centre, variance } = {
  exponential: { draw: (u) => -Math.log1p(-u), centre: 1, variance: 1 },
  uniform: { draw: (u) => u, centre: 1 / 2, variance: 1 / 12 },
  arcsine: { draw: (u) => Math.sin((Math.PI * u) / 2) ** 2, centre: 1 / 2, variance: 1 / 8 },
}[input.source];

const averages = Array.from({ length: 1000 }, () => {
  const sample = Array.from({ length: input.n }, () => draw(Math.random()));
  return (mean(sample) - centre) / Math.sqrt(variance / input.n);
});

return {
  within: averages.filter((z) => Math.abs(z) <= 1.96).length / averages.length,
  skewness: mean(averages.map((z) => z ** 3)),
  averages,
  bell: spaced(-4, 4, 65).map((z) => ({ z, density: Math.exp(-(z ** 2) / 2) / Math.sqrt(2 * Math.PI) })),
};
