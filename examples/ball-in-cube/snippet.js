// A point and a segment fill their cubes. Going up two dimensions, to k, multiplies by π/2k.
const shareIn = (k) => (k <= 1 ? 1 : (shareIn(k - 2) * Math.PI) / (2 * k));

return {
  share: shareIn(input.d),
  corner: Math.sqrt(input.d),
  shares: Array.from({ length: input.d }, (_, i) => shareIn(i + 1)),
};
