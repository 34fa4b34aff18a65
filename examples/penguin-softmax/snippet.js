import { extent, judged, predicted, scaling, scores, softmax, species, split, trainSoftmax } from "../lib/penguins.js";
import { regions } from "../lib/regions.js";

const { records, pool, heldOut } = split(data.penguins);
const training = pool.slice(0, input.rows);
const { centre, spread, scaled } = scaling(training);
const { weights, losses } = trainSoftmax(training, scaled, input.rate, input.steps);

const predict = (size) => predicted(weights, scaled(size));
const errorOn = (group) => group.filter(({ size, is }) => predict(size) !== is).length / group.length;
const chosen = heldOut.find((penguin) => penguin.row === input.record);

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
  classes: species,
  birds: judged(heldOut, predict),
  regions: regions(species, (size) => scores(weights, scaled(size)), extent),
};
