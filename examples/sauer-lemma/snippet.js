if (input.n < input.d) throw new Error("The bound needs at least d points.");

// BigInt, because these counts soon pass what a number holds exactly.
const n = BigInt(input.n);
let choose = 1n;
let labellings = choose;
for (let i = 1n; i <= input.d; i++) {
  choose = (choose * (n - i + 1n)) / i;
  labellings += choose;
}

return {
  labellings,
  bound: ((Math.E * input.n) / input.d) ** input.d,
  all: 2n ** n,
};
