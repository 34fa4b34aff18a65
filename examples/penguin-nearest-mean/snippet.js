import { predicted, scaling, species, split, trainSoftmax } from "../lib/penguins.js";
import { mean, middles } from "../lib/stats.js";

const { records, pool, heldOut } = split(data.penguins);
const training = input.everything ? records : pool.slice(0, input.rows);
const { scaled } = scaling(training);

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
const { weights } = trainSoftmax(training, scaled, 0.5, 100);
const bySoftmax = (size) => predicted(weights, scaled(size));

const verdict = (size) => (byAverage(size) === bySoftmax(size) ? byAverage(size) : "They differ");
const mistakes = (method, group) => group.filter(({ size, is }) => method(size) !== is).length;
const chosen = heldOut.find((penguin) => penguin.row === input.record);

// A grid for the picture.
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
