const { rate, steps, curvature, start } = input;

const path = [start];
for (let step = 0; step < steps; step++) {
  const w = path[step];
  const gradient = w.map((wi, i) => curvature[i] * wi);
  path.push(w.map((wi, i) => wi - rate * gradient[i]));
}
const end = path[steps];

return {
  end,
  loss: (curvature[0] * end[0] ** 2 + curvature[1] * end[1] ** 2) / 2,
  first: path.map((w) => w[0]),
  second: path.map((w) => w[1]),
};
