// The complete records, in a fixed order that mixes the species.
const species = ["Adelie", "Chinstrap", "Gentoo"];
const shuffled = (penguin) => (penguin.row * 215) % 347;
const records = data.penguins
  .map((p, i) => ({ row: i + 1, size: [p.bill_length_mm, p.flipper_length_mm], is: p.species }))
  .filter((penguin) => !penguin.size.includes(null))
  .sort((a, b) => shuffled(a) - shuffled(b));
const pool = records.slice(0, 240);
const heldOut = records.slice(pool.length);
const training = pool.slice(0, input.rows);

// Scaling, from the training rows only.
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const centre = [0, 1].map((j) => mean(training.map(({ size }) => size[j])));
const spread = centre.map((c, j) => Math.sqrt(mean(training.map(({ size }) => (size[j] - c) ** 2))));
const scaled = (size) => size.map((value, j) => (value - centre[j]) / spread[j]);

// For each species: a weight for the bill, one for the flipper, and a bias.
let weights = species.map(() => [0, 0, 0]);
const scores = ([bill, flipper]) => weights.map((w) => w[0] * bill + w[1] * flipper + w[2]);
const softmax = (values) => {
  const raised = values.map(Math.exp);
  const total = raised.reduce((a, b) => a + b);
  return raised.map((value) => value / total);
};

const examples = training.map(({ size, is }) => [[...scaled(size), 1], species.indexOf(is)]);
const losses = [];
for (let step = 0; step < input.steps; step++) {
  const gradient = species.map(() => [0, 0, 0]);
  let loss = 0;
  for (const [z, answer] of examples) {
    const chances = softmax(scores(z));
    loss -= Math.log(chances[answer]);
    chances.forEach((chance, k) => {
      const miss = chance - (k === answer ? 1 : 0);
      z.forEach((value, j) => (gradient[k][j] += miss * value));
    });
  }
  losses.push(loss / examples.length);
  const stride = input.rate / examples.length;
  weights = weights.map((row, k) => row.map((w, j) => w - stride * gradient[k][j]));
}

const predict = (size) => {
  const all = scores(scaled(size));
  return species[all.indexOf(Math.max(...all))];
};
const errorOn = (group) => group.filter(({ size, is }) => predict(size) !== is).length / group.length;
const chosen = heldOut.find((penguin) => penguin.row === input.record);

// A grid for the picture.
const middles = (low, high, count) =>
  Array.from({ length: count }, (_, i) => low + ((i + 0.5) * (high - low)) / count);
const extent = [30, 62, 168, 234];
const bills = middles(extent[0], extent[1], 48);
const flippers = middles(extent[2], extent[3], 32);

return {
  measured: chosen.size,
  known: chosen.is,
  prediction: predict(chosen.size),
  probabilities: softmax(scores(scaled(chosen.size))),
  trainingError: errorOn(training),
  heldOutError: errorOn(heldOut),
  counts: [records.length, pool.length, training.length, heldOut.length],
  weights,
  losses,
  bill: training.map(({ size }) => size[0]),
  flipper: training.map(({ size }) => size[1]),
  labels: training.map(({ is }) => is),
  regions: flippers.map((flipper) => bills.map((bill) => predict([bill, flipper]))),
  extent,
};
