import { mean } from "../lib/stats.js";

const { n, errsA, errsB } = input;
const points = [0, 1, 2, 3];

const risk = (errs, where) => mean(where.map((point) => Number(errs[point])));

// Every sample of n points, in order and with repeats. All are equally likely.
let samples = [[]];
for (let i = 0; i < n; i++) {
  samples = samples.flatMap((sample) => points.map((point) => [...sample, point]));
}

const picked = (sample) => (risk(errsB, sample) < risk(errsA, sample) ? errsB : errsA);

return {
  samples: samples.length,
  populationA: risk(errsA, points),
  meanSampleA: mean(samples.map((sample) => risk(errsA, sample))),
  meanPopulationPicked: mean(samples.map((sample) => risk(picked(sample), points))),
  meanSamplePicked: mean(samples.map((sample) => risk(picked(sample), sample))),
};
