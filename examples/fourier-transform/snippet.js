import { dot, sum } from "../lib/stats.js";

const N = 64;
const times = Array.from({ length: N }, (_, t) => t);
const angle = (cycles, t) => (2 * Math.PI * ((cycles * t) % N)) / N;

const signal = times.map((t) =>
  sum(input.waves.map(({ frequency, amplitude }) => amplitude * Math.cos(angle(frequency, t)))),
);

const spectrum = times.slice(0, N / 2 + 1).map((k) => ({
  re: dot(signal, times.map((t) => Math.cos(angle(k, t)))),
  im: -dot(signal, times.map((t) => Math.sin(angle(k, t)))),
}));

return {
  energy: dot(signal, signal),
  signal,
  spectrum,
  bins: spectrum.map(({ re, im }, k) => ({ k, amplitude: (2 * Math.hypot(re, im)) / N })),
};
