import { sum } from "../lib/stats.js";

const scoresOf = (state) => input.patients.filter(({ truth }) => truth === state).map(({ score }) => score);
const [ill, well] = [scoresOf("ill"), scoresOf("well")];
const positives = (scores, threshold) => scores.filter((score) => score >= threshold).length;
const ratesAt = (threshold) => ({
  alarms: positives(well, threshold) / well.length,
  caught: positives(ill, threshold) / ill.length,
});

// The threshold comes down through each score in turn.
const thresholds = [Infinity, ...new Set([...ill, ...well])].sort((a, b) => b - a);
const curve = thresholds.map(ratesAt);
const strips = curve.slice(1).map((to, i) => ((to.alarms - curve[i].alarms) * (to.caught + curve[i].caught)) / 2);

const [hits, falseAlarms] = [positives(ill, input.threshold), positives(well, input.threshold)];
return {
  ...ratesAt(input.threshold),
  precision: hits + falseAlarms ? hits / (hits + falseAlarms) : null,
  area: sum(strips),
  confusion: [
    [hits, ill.length - hits],
    [falseAlarms, well.length - falseAlarms],
  ],
  curve,
};
