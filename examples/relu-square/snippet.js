const relu = (x) => Math.max(x, 0);
const tent = (x) => 2 * relu(x) - 4 * relu(x - 0.5);

function network(x) {
  let teeth = x;
  let output = x;
  for (let layer = 1; layer <= input.depth; layer++) {
    teeth = tent(teeth);
    output -= teeth / 4 ** layer;
  }
  return output;
}

const grid = Array.from({ length: 129 }, (_, i) => i / 128);
const errors = grid.map((x) => network(x) - x ** 2);

return {
  value: network(input.x),
  square: input.x ** 2,
  largestError: Math.max(...errors),
  grid,
  errors,
  outputs: grid.map(network),
  squares: grid.map((x) => x ** 2),
};
