import { mean } from "../lib/stats.js";

const { eta, threshold } = input;

const predictions = eta.map((chance) => (chance > threshold ? 1 : 0));

return {
  bayesRisk: mean(eta.map((chance) => Math.min(chance, 1 - chance))),
  predictions,
  risk: mean(eta.map((chance, i) => (predictions[i] ? 1 - chance : chance))),
};
