const { n, d } = input;
if (n < d) throw new Error("The bound needs at least d points.");

// BigInt, because these counts soon pass what a number holds exactly.
function countsFor(points) {
  let choose = 1n;
  let labellings = choose;
  for (let i = 1n; i <= d; i++) {
    choose = (choose * (BigInt(points) - i + 1n)) / i;
    labellings += choose;
  }
  return { labellings, bound: ((Math.E * points) / d) ** d, all: 2n ** BigInt(points) };
}

const sizes = Array.from({ length: n - d + 11 }, (_, i) => d + i);

return { ...countsFor(n), growth: sizes.map((points) => ({ n: points, ...countsFor(points) })) };
