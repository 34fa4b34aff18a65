import { spaced } from "../lib/stats.js";

const { rate, steps, curvature, start } = input;
const f = (w) => (curvature[0] * w[0] ** 2 + curvature[1] * w[1] ** 2) / 2;

const path = [start];
for (let step = 0; step < steps; step++) {
  const w = path[step];
  const gradient = w.map((wi, i) => curvature[i] * wi);
  path.push(w.map((wi, i) => wi - rate * gradient[i]));
}
const end = path[steps];

return {
  end,
  loss: f(end),
  first: path.map((w) => w[0]),
  second: path.map((w) => w[1]),
  surface: spaced(-3, 3, 25).map((y) => spaced(-6, 6, 41).map((x) => f([x, y]))),
};
