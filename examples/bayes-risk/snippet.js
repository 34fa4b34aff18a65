const { eta, threshold } = input;
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

const predictions = eta.map((chance) => (chance > threshold ? 1 : 0));

return {
  bayesRisk: mean(eta.map((chance) => Math.min(chance, 1 - chance))),
  predictions,
  risk: mean(eta.map((chance, i) => (predictions[i] ? 1 - chance : chance))),
};
