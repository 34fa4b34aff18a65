const { shrink, n, p } = input;

const unshrunk = (p * (1 - p)) / n;
const squaredBias = ((shrink - 1) * p) ** 2;
const variance = shrink ** 2 * unshrunk;

return { squaredBias, variance, error: squaredBias + variance, unshrunk };
