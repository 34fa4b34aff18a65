import { mean, sum } from "../lib/stats.js";

const { x, y, alpha } = input;

// Centring twice removes the rounding error of the first mean.
const lessMean = (values) => values.map((value) => value - mean(values));
const dx = lessMean(lessMean(x));
const dy = lessMean(lessMean(y));

const spreadXX = sum(dx.map((d) => d * d));
const spreadXY = sum(dx.map((d, i) => d * dy[i]));
const slope = spreadXY / (spreadXX + alpha);

return {
  slope,
  intercept: mean(y) - slope * mean(x),
  fitted: dx.map((d) => mean(y) + slope * d),
};
