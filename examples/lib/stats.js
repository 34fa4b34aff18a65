export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const mean = (values) => sum(values) / values.length;
export const dot = (a, b) => a.reduce((total, value, j) => total + value * b[j], 0);

// The middles of `count` equal parts of an interval.
export const middles = (low, high, count) =>
  Array.from({ length: count }, (_, i) => low + ((i + 0.5) * (high - low)) / count);
