import { predicted, scaling, scores, softmax, split, trainSoftmax } from "../lib/penguins.js";
import { middles } from "../lib/stats.js";

const { records, pool, heldOut } = split(data.penguins);
const training = pool.slice(0, input.rows);
const { centre, spread, scaled } = scaling(training);
const { weights, losses } = trainSoftmax(training, scaled, input.rate, input.steps);

const predict = (size) => predicted(weights, scaled(size));
const errorOn = (group) => group.filter(({ size, is }) => predict(size) !== is).length / group.length;
const chosen = heldOut.find((penguin) => penguin.row === input.record);

// A grid for the picture.
const extent = [30, 62, 168, 234];
const bills = middles(extent[0], extent[1], 48);
const flippers = middles(extent[2], extent[3], 32);

return {
  measured: chosen.size,
  known: chosen.is,
  prediction: predict(chosen.size),
  probabilities: softmax(scores(weights, scaled(chosen.size))),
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
