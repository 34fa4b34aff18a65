import { regions } from "../lib/regions.js";
import { mean, sum } from "../lib/stats.js";

const clouds = [[2, 1.5], [5, 3.4], [8, 1.7]];
const scatter = () => Math.random() + Math.random() + Math.random() - 1.5;
const points = Array.from({ length: 60 }, (_, i) => clouds[i % 3].map((middle) => middle + scatter()));

let centres = input.starts.map(({ x, y }) => [x, y]);
const distancesFrom = ([x, y]) => centres.map(([u, v]) => (x - u) * (x - u) + (y - v) * (y - v));
const nearest = (point) => {
  const distances = distancesFrom(point);
  return distances.indexOf(Math.min(...distances));
};
const cost = () => sum(points.map((point) => Math.min(...distancesFrom(point))));

const history = [centres];
const costs = [cost()];
for (let step = 0; step < input.steps; step++) {
  const clusters = points.map(nearest);
  centres = centres.map((centre, j) => {
    const members = points.filter((_, i) => clusters[i] === j);
    return members.length ? [0, 1].map((axis) => mean(members.map((point) => point[axis]))) : centre;
  });
  history.push(centres);
  costs.push(cost());
}

const names = centres.map((_, j) => "ABCDE"[j]);
return {
  cost: costs.at(-1),
  centres,
  costs,
  trails: names.map((_, j) => history.map((each) => each[j])),
  points: points.map((point) => ({ x: point[0], y: point[1], cluster: names[nearest(point)] })),
  regions: regions(names, (point) => distancesFrom(point).map((distance) => -distance), [0, 10, 0, 5]),
};
