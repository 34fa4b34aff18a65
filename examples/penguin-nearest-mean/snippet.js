import { extent, judged, predicted, scaling, scores, species, split, trainSoftmax } from "../lib/penguins.js";
import { regions } from "../lib/regions.js";
import { mean } from "../lib/stats.js";

const { records, pool, heldOut } = split(data.penguins);
const training = input.everything ? records : pool.slice(0, input.rows);
const { scaled } = scaling(training);

// Nearest average, among the species that the training rows include.
const seen = species.filter((name) => training.some(({ is }) => is === name));
const placed = input.standardise ? scaled : (size) => size;
const averages = seen.map((name) => {
  const members = training.filter(({ is }) => is === name);
  return [0, 1].map((j) => mean(members.map(({ size }) => size[j])));
});
const centres = averages.map(placed);
const distancesFrom = (size) => {
  const [bill, flipper] = placed(size);
  return centres.map(([b, f]) => (bill - b) ** 2 + (flipper - f) ** 2);
};
const byAverage = (size) => {
  const distances = distancesFrom(size);
  // A tie goes to the first species, whichever way the last digit was rounded.
  const nearest = Math.min(...distances);
  return seen[distances.findIndex((distance) => distance - nearest < 1e-9)];
};

// Softmax, as in the sibling example.
const { weights } = trainSoftmax(training, scaled, 0.5, 100);
const bySoftmax = (size) => predicted(weights, scaled(size));

const mistakes = (method, group) => group.filter(({ size, is }) => method(size) !== is).length;
const chosen = heldOut.find((penguin) => penguin.row === input.record);

return {
  measured: chosen.size,
  known: chosen.is,
  byAverage: byAverage(chosen.size),
  bySoftmax: bySoftmax(chosen.size),
  tested: input.everything ? "training rows" : "held out",
  averageError: mistakes(byAverage, heldOut) / heldOut.length,
  softmaxError: mistakes(bySoftmax, heldOut) / heldOut.length,
  disputed: heldOut
    .filter(({ size }) => byAverage(size) !== bySoftmax(size))
    .map(({ row }) => row)
    .sort((a, b) => a - b),
  rightOfAll: records.length - mistakes(byAverage, records),
  averages: averages.map(([bill, flipper], k) => ({ species: seen[k], bill, flipper })),
  birds: judged(heldOut, byAverage),
  regions: regions(seen, (size) => distancesFrom(size).map((distance) => -distance), extent),
  softmaxRegions: regions(species, (size) => scores(weights, scaled(size)), extent),
};
