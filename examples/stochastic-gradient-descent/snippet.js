const { rate, steps, y } = input;

// Math.random() starts afresh from input.seed on every run.
const draws = Array.from({ length: steps }, () => y[Math.floor(Math.random() * y.length)]);

function descend(stepSize) {
  let w = 0;
  return draws.map((draw, i) => {
    w -= stepSize(i + 1) * (w - draw);
    return w;
  });
}

const fixed = descend(() => rate);
const shrinking = descend((t) => 1 / t);

return {
  best: y.reduce((a, b) => a + b) / y.length,
  endFixed: fixed.at(-1),
  endShrinking: shrinking.at(-1),
  fixed,
  shrinking,
};
