// The complete records, in a fixed order that mixes the species.
const species = ["Adelie", "Chinstrap", "Gentoo"];
const shuffled = (penguin) => (penguin.row * 215) % 347;
const records = data.penguins
  .map((p, i) => ({ row: i + 1, size: [p.bill_length_mm, p.flipper_length_mm], is: p.species }))
  .filter((penguin) => !penguin.size.includes(null))
  .sort((a, b) => shuffled(a) - shuffled(b));
const pool = records.slice(0, 240);
const heldOut = records.slice(pool.length);
const training = input.everything ? records : pool.slice(0, input.rows);

const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const centre = [0, 1].map((j) => mean(training.map(({ size }) => size[j])));
const spread = centre.map((c, j) => Math.sqrt(mean(training.map(({ size }) => (size[j] - c) ** 2))));
const scaled = (size) => size.map((value, j) => (value - centre[j]) / spread[j]);

// Nearest average, among the species that the training rows include.
const seen = species.filter((name) => training.some(({ is }) => is === name));
const placed = input.standardise ? scaled : (size) => size;
const averages = seen.map((name) => {
  const members = training.filter(({ is }) => is === name);
  return placed([0, 1].map((j) => mean(members.map(({ size }) => size[j]))));
});
const byAverage = (size) => {
  const [bill, flipper] = placed(size);
  const distances = averages.map(([b, f]) => (bill - b) ** 2 + (flipper - f) ** 2);
  // A tie goes to the first species, whichever way the last digit was rounded.
  const nearest = Math.min(...distances);
  return seen[distances.findIndex((distance) => distance - nearest < 1e-9)];
};

// Softmax, as in the sibling example.
let weights = species.map(() => [0, 0, 0]);
const scores = ([bill, flipper]) => weights.map((w) => w[0] * bill + w[1] * flipper + w[2]);
const examples = training.map(({ size, is }) => [[...scaled(size), 1], is]);
for (let step = 0; step < 100; step++) {
  const next = structuredClone(weights);
  for (const [z, is] of examples) {
    const raised = scores(z).map(Math.exp);
    const total = raised.reduce((a, b) => a + b);
    species.forEach((name, k) => {
      const miss = raised[k] / total - (name === is ? 1 : 0);
      z.forEach((value, j) => (next[k][j] -= (0.5 * miss * value) / examples.length));
    });
  }
  weights = next;
}
const bySoftmax = (size) => {
  const all = scores(scaled(size));
  return species[all.indexOf(Math.max(...all))];
};

const verdict = (size) => (byAverage(size) === bySoftmax(size) ? byAverage(size) : "They differ");
const mistakes = (method, group) => group.filter(({ size, is }) => method(size) !== is).length;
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
  byAverage: byAverage(chosen.size),
  bySoftmax: bySoftmax(chosen.size),
  averageError: mistakes(byAverage, heldOut) / heldOut.length,
  softmaxError: mistakes(bySoftmax, heldOut) / heldOut.length,
  disputed: heldOut
    .filter(({ size }) => verdict(size) === "They differ")
    .map(({ row }) => row)
    .sort((a, b) => a - b),
  rightOfAll: records.length - mistakes(byAverage, records),
  bill: heldOut.map(({ size }) => size[0]),
  flipper: heldOut.map(({ size }) => size[1]),
  verdicts: heldOut.map(({ size }) => verdict(size)),
  regions: flippers.map((flipper) => bills.map((bill) => verdict([bill, flipper]))),
  extent,
};
