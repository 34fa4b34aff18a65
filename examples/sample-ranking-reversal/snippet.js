// What each rule predicts at x₁ to x₄. The label is always 0, so each 1 is an error.
const ruleA = [0, 0, 0, 1];
const ruleB = [1, 1, 0, 0];
const population = [1, 2, 3, 4];

const risk = (rule, points) =>
  points.filter((point) => rule[point - 1] !== 0).length / points.length;

const sampleA = risk(ruleA, input.sample);
const sampleB = risk(ruleB, input.sample);

return {
  populationA: risk(ruleA, population),
  populationB: risk(ruleB, population),
  sampleA,
  sampleB,
  reversed: sampleB < sampleA,
};
