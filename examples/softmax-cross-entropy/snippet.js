const { scores } = input;

// Measured from the top score, no exponential can overflow.
const top = Math.max(...scores);
const weights = scores.map((score) => Math.exp(score - top));

// The top weight is 1. Leaving it out of the sum keeps a tiny loss from rounding to 0.
const others = weights.toSpliced(scores.indexOf(top), 1).reduce((a, b) => a + b);

return {
  probabilities: weights.map((weight) => weight / (1 + others)),
  loss: top - scores[0] + Math.log1p(others),
};
