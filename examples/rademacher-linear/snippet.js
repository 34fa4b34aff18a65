const { points, radius } = input;
const n = points.length;

// The signed sum of the points, for every pattern of signs.
let sums = [[0, 0]];
for (const [x, y] of points) {
  sums = sums.flatMap(([u, v]) => [
    [u + x, v + y],
    [u - x, v - y],
  ]);
}

const totalLength = sums.reduce((total, sum) => total + Math.hypot(...sum), 0);

return {
  patterns: sums.length,
  complexity: (radius / n) * (totalLength / sums.length),
  bound: (radius / n) * Math.hypot(...points.flat()),
  sums,
};
