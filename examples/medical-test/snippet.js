import { spaced } from "../lib/stats.js";

const { prevalence, sensitivity, specificity } = input;
const people = 10000;

const truePositives = people * prevalence * sensitivity;
const falsePositives = people * (1 - prevalence) * (1 - specificity);
const positives = truePositives + falsePositives;
if (positives === 0) throw new Error("With these values, nobody tests positive.");

// For the figure. The shares crowd near 0, where the curve is steepest.
const curve = spaced(0, 1, 41).map((root) => root ** 2).map((p) => ({
  x: p,
  y: (sensitivity * p) / (sensitivity * p + (1 - specificity) * (1 - p)),
}));

return { illIfPositive: truePositives / positives, truePositives, falsePositives, curve };
