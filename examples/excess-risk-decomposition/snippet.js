const meanLoss = (guess, targets) =>
  targets.reduce((total, y) => total + (guess - y) ** 2, 0) / targets.length;

// The population is a fair coin, so its risk is the mean loss over both faces.
const sample = [input.first, 0];
const sampleRisk = (rule) => meanLoss(rule, sample);
const populationRisk = (rule) => meanLoss(rule, [0, 1]);

const rules = [0, 1];
const chosen = 0;
const best = 0;
const optimalRisk = populationRisk(0.5);

const gaps = rules.map((rule) => populationRisk(rule) - sampleRisk(rule));
const optimization = sampleRisk(chosen) - Math.min(...rules.map(sampleRisk));
const generalization = Math.max(...gaps.map(Math.abs));
const approximation = populationRisk(best) - optimalRisk;

return {
  empiricalZero: sampleRisk(0),
  empiricalOne: sampleRisk(1),
  classPopulationRisks: rules.map(populationRisk),
  oneSidedGap: Math.max(...gaps),
  bestClassPrediction: best,
  pieces: [
    gaps[chosen],
    sampleRisk(chosen) - sampleRisk(best),
    -gaps[best],
    approximation,
  ],
  excessRisk: populationRisk(chosen) - optimalRisk,
  optimization,
  generalization,
  approximation,
  bound: optimization + 2 * generalization + approximation,
};
