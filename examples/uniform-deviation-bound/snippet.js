const { population, empirical } = input;

const picked = empirical.indexOf(Math.min(...empirical));
const gaps = population.map((risk, rule) => Math.abs(empirical[rule] - risk));
const epsilon = Math.max(...gaps);

return {
  picked: picked + 1,
  epsilon,
  excess: population[picked] - Math.min(...population),
  bound: 2 * epsilon,
};
