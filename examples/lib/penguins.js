import { mean, sum } from "./stats.js";

export const species = ["Adelie", "Chinstrap", "Gentoo"];

// The complete records, in a fixed order that mixes the species. The last 102 are held out.
export function split(penguins) {
  const shuffled = (penguin) => (penguin.row * 215) % 347;
  const records = penguins
    .map((p, i) => ({ row: i + 1, size: [p.bill_length_mm, p.flipper_length_mm], is: p.species }))
    .filter((penguin) => !penguin.size.includes(null))
    .sort((a, b) => shuffled(a) - shuffled(b));
  return { records, pool: records.slice(0, 240), heldOut: records.slice(240) };
}

// Standardises a bill and a flipper by the training rows only.
export function scaling(training) {
  const column = (j) => training.map(({ size }) => size[j]);
  const centre = [0, 1].map((j) => mean(column(j)));
  const spread = centre.map((c, j) => Math.sqrt(mean(column(j).map((value) => (value - c) ** 2))));
  const scaled = (size) => size.map((value, j) => (value - centre[j]) / spread[j]);
  return { centre, spread, scaled };
}

// For each species, the weights are one for the bill, one for the flipper, and a bias.
export const scores = (weights, z) => weights.map((w) => w[0] * z[0] + w[1] * z[1] + w[2]);

export function softmax(values) {
  const raised = values.map((value) => Math.exp(value));
  const total = sum(raised);
  return raised.map((value) => value / total);
}

export function predicted(weights, z) {
  const all = scores(weights, z);
  return species[all.indexOf(Math.max(...all))];
}

// Gradient descent on the cross-entropy, from zero. Each loss is the one before its step.
export function trainSoftmax(training, scaled, rate, steps) {
  const examples = training.map(({ size, is }) => ({ z: scaled(size), answer: species.indexOf(is) }));
  let weights = species.map(() => [0, 0, 0]);
  const losses = [];
  for (let step = 0; step < steps; step++) {
    const gradient = species.map(() => [0, 0, 0]);
    let loss = 0;
    for (const { z, answer } of examples) {
      const chances = softmax(scores(weights, z));
      loss -= Math.log(chances[answer]);
      for (let k = 0; k < species.length; k++) {
        const miss = chances[k] - (k === answer ? 1 : 0);
        gradient[k][0] += miss * z[0];
        gradient[k][1] += miss * z[1];
        gradient[k][2] += miss;
      }
    }
    losses.push(loss / examples.length);
    const stride = rate / examples.length;
    weights = weights.map((row, k) => row.map((w, j) => w - stride * gradient[k][j]));
  }
  return { weights, losses };
}

// The least and greatest bill and flipper in the figures.
export const extent = [30, 62, 168, 234];

// A table of penguins, with what a method says of each.
export const judged = (penguins, predict) =>
  penguins.map(({ row, size, is }) => {
    const predicted = predict(size);
    return { row, bill: size[0], flipper: size[1], species: is, predicted, wrong: predicted !== is };
  });
